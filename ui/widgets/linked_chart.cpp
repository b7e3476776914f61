#include "ui/widgets/linked_chart.h"

#include "ui/charts/analysis_figures.h"

namespace headroom {

void linkLegend(ChartView& chart, ViewState& view) {
    QObject::connect(&chart, &ChartView::hiddenChanged, &view, [&view](const QSet<QString>& hidden) {
        view.changeLook([&](Look& look) { look.hidden = hidden; });
    });
}

void linkGestures(ChartView& chart, ViewState& view, bool followsRange) {
    linkLegend(chart, view);
    QObject::connect(&chart, &ChartView::zoomDragged, &view, [&view](TimeRange range) { view.setRange(range); });
    if (!followsRange)
        return;
    QObject::connect(&chart, &ChartView::selectionDragged, &view, &ViewState::select);
    QObject::connect(&chart, &ChartView::wheelZoomed, &view, &ViewState::zoomBy);
    QObject::connect(&chart, &ChartView::panned, &view, [&view](Timepoint start, bool begins) {
        view.panTo(start, begins ? ViewState::Step::New : ViewState::Step::Same);
    });
}

void readOutDrawnValues(ChartView& chart) {
    QObject::connect(&chart, &ChartView::hovered, &chart,
                     [&chart](const ChartView::Spot& spot) { chart.setReadout(readoutOf(chart.figure(), spot.at)); });
}

void FocusOverlay::show(Figure figure) {
    chart_.setFigure(std::move(figure));
    read_.cancel();
    const Figure& shown = chart_.figure();
    const bool isInPercent = !shown.panes.empty() && shown.panes.front().hasLimit;
    if (!shown.look.focus || !isInPercent || !chart_.isVisible())
        return;
    session_.readHistory(
        read_,
        [range = shown.range, look = shown.look, width = chart_.dataWidth()](const History& history,
                                                                             const std::stop_token& stop) {
            return consumerSeries(history, range, look.focus.value(), look, width, stop);
        },
        [this](Series line) {
            Figure overlaid = chart_.figure();
            overlaid.panes.front().series.push_back(std::move(line));
            chart_.setFigure(std::move(overlaid));
        });
}

LinkedChart::LinkedChart(Session& session, const QString& name, const Maker& make, bool followsRange)
    : LinkedChart(
          session, name,
          [make](const History& history, TimeRange range, const Look& look, int width, const auto&) {
              return make(history, range, look, width);
          },
          followsRange, session.quickReader()) {}

LinkedChart::LinkedChart(Session& session, const QString& name, SlowMaker make)
    : LinkedChart(session, name, std::move(make), true, session.slowReader()) {
    isSameInAnyFocus_ = true;
}

LinkedChart::LinkedChart(Session& session, const QString& name, SlowMaker make, bool followsRange, StoreReader& reader)
    : session_(session), make_(std::move(make)), followsRange_(followsRange), overlay_(session, *this),
      read_(reader, LatestRead::Overtaken::Delivered) {
    setAccessibleName(name);
    linkGestures(*this, session.view(), followsRange);
    connect(this, &ChartView::dataWidthChanged, this, &LinkedChart::refresh);
    readOutDrawnValues(*this);
}

void LinkedChart::refresh() {
    const ViewState& view = session_.view();
    if (!isVisible())
        return;
    if (hasOnlyFocusChanged()) {
        showInFocus();
        return;
    }
    session_.readHistory(
        read_,
        [make = make_, range = view.range(), look = view.look(), width = dataWidth()](
            const History& history, const std::stop_token& stop) { return make(history, range, look, width, stop); },
        [this](Figure made) {
            made_ = std::move(made);
            showInFocus();
        });
}

bool LinkedChart::hasOnlyFocusChanged() {
    const Look& look = session_.view().look();
    Look before = std::exchange(askedLook_, look);
    const bool isRefocused = std::exchange(before.focus, look.focus) != look.focus;
    const bool isResized = std::exchange(askedWidth_, dataWidth()) != dataWidth();
    const bool hasNewData = key_.update(session_, session_.view().range());
    return isSameInAnyFocus_ && isRefocused && before == look && !isResized && !hasNewData;
}

void LinkedChart::showInFocus() {
    if (isSameInAnyFocus_)
        made_.look.focus = session_.view().look().focus;
    if (followsRange_)
        overlay_.show(made_);
    else
        setFigure(made_);
}

} // namespace headroom
