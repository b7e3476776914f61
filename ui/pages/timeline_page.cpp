#include "ui/pages/timeline_page.h"

#include "ui/charts/timeline_figure.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace headroom {

TimelinePage::TimelinePage(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), headline_(new Headline), chart_(new ChartView), navigator_(new Navigator),
      drillDown_(new DrillDownPanel(session)),
      hint_(plainLabel(tr("Click a chart to see inside a timepoint  ·  Drag or scroll to zoom  ·  Ctrl+drag to pan  ·  "
                          "Shift+drag to select a range  ·  Home shows all"),
                       "muted")),
      splitter_(new QSplitter(Qt::Vertical)), overlay_(session, *chart_),
      frameRead_(session.quickReader(), LatestRead::Overtaken::Delivered), navigatorRead_(session.slowReader()),
      readoutRead_(session.quickReader(), LatestRead::Overtaken::Delivered) {
    chart_->setAccessibleName(tr("Timeline charts"));
    chart_->setAccessibleDescription(tr("Left and Right step through timepoints; plus and minus zoom."));
    connect(headline_, &Headline::causeWanted, this, &TimelinePage::causeWanted);
    layOut();
    connect(&drillDown_->enlargeAction(), &QAction::toggled, this, &TimelinePage::shareHeight);
    connectGestures();
    connect(&session.view(), &ViewState::changed, this, &TimelinePage::refresh);
    connect(&session.view(), &ViewState::lookChanged, this, &TimelinePage::refresh);
    connect(&session.view(), &ViewState::selectionChanged, this, &TimelinePage::showSelection);
    connect(chart_, &ChartView::dataWidthChanged, this, [this] {
        navigatorKey_.reset();
        refresh();
    });
}

void TimelinePage::layOut() {
    QFrame* card = roleFrame("card");
    auto* charts = new QVBoxLayout(card);
    charts->setContentsMargins(3, 3, 3, 2);
    charts->setSpacing(0);
    charts->addWidget(chart_, 1);
    charts->addWidget(navigator_);
    splitter_->addWidget(card);
    splitter_->addWidget(drillDown_);
    splitter_->setChildrenCollapsible(false);
    splitter_->setHandleWidth(7);
    splitter_->setSizes({6600, 3400});
    drillDown_->hide();
    hint_->setFont(uiFont(12));
    hint_->setAlignment(Qt::AlignCenter);
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 5, 12, 6);
    layout->setSpacing(7);
    layout->addWidget(headline_);
    layout->addWidget(splitter_, 1);
    layout->addWidget(hint_);
}

bool TimelinePage::isDrillDownLarge() const {
    return drillDown_->enlargeAction().isChecked() && !drillDown_->isHidden();
}

void TimelinePage::shareHeight() {
    const bool isLarge = isDrillDownLarge();
    fitHeight();
    if (isLarge == !usualHeights_.isEmpty())
        return;
    if (isLarge) {
        usualHeights_ = splitter_->sizes();
        splitter_->setSizes({height() / 4, 3 * height() / 4});
    } else {
        splitter_->setSizes(std::exchange(usualHeights_, {}));
    }
    refresh();
}

void TimelinePage::fitHeight() {
    const bool isLow = height() < 700;
    const bool isCrowded = (isLow && !drillDown_->isHidden()) || isDrillDownLarge();
    headline_->setCompact(isLow);
    headline_->showFigures(!isCrowded);
    navigator_->setVisible(!isCrowded);
}

void TimelinePage::connectGestures() {
    ViewState& view = session_.view();
    const auto stepOf = [](bool begins) { return begins ? ViewState::Step::New : ViewState::Step::Same; };
    connect(chart_, &ChartView::hovered, this, &TimelinePage::readOut);
    connect(chart_, &ChartView::picked, this,
            [this, &view](const auto& spot) { view.select(TimeRange::of(timepointOf(spot))); });
    linkGestures(*chart_, view);
    connect(navigator_, &Navigator::rangeDragged, this,
            [&view, stepOf](TimeRange range, bool begins) { view.setRange(range, stepOf(begins)); });
    connect(headline_, &Headline::rangeChosen, this, [&view](TimeRange range, Timepoint focus) {
        view.setRange(range);
        view.reveal(focus);
    });
}

void TimelinePage::refresh() {
    struct View {
        Frame frame;
        Figure figure;
        RangeSummary summary;
    };
    const ViewState& view = session_.view();
    if (!isVisible()) {
        // The status line counts the range on every page.
        session_.readHistory(
            frameRead_,
            [range = view.range()](const History& history, const auto&) { return summarize(history, range); },
            [this](const RangeSummary& summary) { emit summarized(summary); });
        return;
    }
    session_.readHistory(
        frameRead_,
        [range = view.range(), look = view.look(), width = chart_->dataWidth(),
         panes = std::span(kTimelinePanes).first(isDrillDownLarge() ? 1 : kTimelinePanes.size())](
            const History& history, const auto&) {
            Frame frame = makeFrame(history, range, width);
            Figure figure = timelineFigure(frame, look, panes);
            return View{std::move(frame), std::move(figure), summarize(history, range)};
        },
        [this](View shown) {
            frame_ = std::move(shown.frame);
            headline_->showSummary(shown.summary, frame_.capacity, shown.figure.look);
            navigator_->setRange(frame_.range);
            overlay_.show(std::move(shown.figure));
            emit summarized(shown.summary);
        });
    if (navigatorKey_.update(session_, view.span())) {
        session_.readHistory(
            navigatorRead_,
            [width = chart_->dataWidth()](const History& history, const auto&) {
                return makeFrame(history, history.capacity().extent(), width);
            },
            [this](const Frame& whole) { navigator_->setHistory(whole, session_.view().look()); });
    }
}

void TimelinePage::showSelection() {
    const TimeRange selection = session_.view().selection();
    chart_->setSelection(selection);
    drillDown_->setVisible(!selection.empty());
    hint_->setVisible(selection.empty());
    shareHeight();
}

Timepoint TimelinePage::timepointOf(const ChartView::Spot& spot) const {
    const TimelinePane pane =
        spot.pane < 0 ? TimelinePane::Throttling : kTimelinePanes.at(static_cast<std::size_t>(spot.pane));
    return spot.onMarker ? spot.at : peakNear(frame_, spot.nearby, spot.at, pane);
}

void TimelinePage::readOut(const ChartView::Spot& spot) {
    session_.readHistory(
        readoutRead_,
        [at = timepointOf(spot), look = session_.view().look()](const History& history, const auto&) {
            return timelineReadout(detailAt(history, at), history.capacity(), look);
        },
        [this](Readout readout) { chart_->setReadout(std::move(readout)); });
}

} // namespace headroom
