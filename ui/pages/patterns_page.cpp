#include "ui/pages/patterns_page.h"

#include "ui/charts/analysis_figures.h"
#include "ui/widgets/controls.h"

#include <QSpinBox>
#include <QTabBar>

namespace headroom {

PatternsPage::PatternsPage(Session& session)
    : Page(session), heatMap_(new HeatMapView),
      weeks_(new LinkedChart(session, tr("Week on week"), weekOverlayFigure, false)),
      floor_(new LinkedChart(session, tr("Background floor"), floorFigure, false)), read_(session.slowReader()) {
    QTabBar* measure = makeTabs(tr("What the heat map shows"), {tr("Peak utilization"), tr("Worst stage")});
    auto* weeksBack = new QSpinBox;
    weeksBack->setRange(1, 520);
    weeksBack->setAccessibleName(tr("Weeks back"));
    QLabel* compare = plainLabel(tr("Compare with this many weeks before"), "muted");
    compare->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setContent(splitOf(
        Qt::Vertical,
        {{cardOf({measure, plainLabel(tr("A dot marks throttling. Click an hour to see it on the timeline."), "muted")},
                 {heatMap_}),
          6},
         {splitOf(Qt::Horizontal, {{cardOf({compare, weeksBack}, {weeks_}), 3}, {cardOf({}, {floor_}), 2}}), 5}}));
    connect(measure, &QTabBar::currentChanged, this,
            [this](int tab) { view().changeLook([=](Look& look) { look.heatByStage = tab == 1; }); });
    connect(weeksBack, &QSpinBox::valueChanged, this,
            [this](int weeks) { view().changeLook([=](Look& look) { look.weeksBack = weeks; }); });
    connect(heatMap_, &HeatMapView::hourChosen, this, [this](const HourCell& cell) {
        emit timelineWanted();
        view().setRange(cell.range);
        view().reveal(isKnown(cell.values.peakPct) ? cell.values.peakAt : cell.range.start);
    });
}

void PatternsPage::refresh() {
    weeks_->refresh();
    floor_->refresh();
    session().readHistory(
        read_,
        [range = view().range(), look = view().look()](const History& history, const auto&) {
            return HeatMap{look, hourCells(history, range, look.zone)};
        },
        [this](HeatMap map) { heatMap_->setMap(std::move(map)); });
}

} // namespace headroom
