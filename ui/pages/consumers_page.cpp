#include "ui/pages/consumers_page.h"

#include "core/results/columns.h"
#include "core/results/consumer_results.h"
#include "ui/charts/analysis_figures.h"
#include "ui/widgets/controls.h"

namespace headroom {

ConsumersPage::ConsumersPage(Session& session)
    : Page(session), chart_(new LinkedChart(session, tr("Load by workload"), workloadFigure, true)),
      dimension_(makeTabs(tr("Rank by"), {})), table_(new TableView(tr("Consumers"))),
      clearFocus_(roleButton(tr("Remove the line"), "link")), read_(session.slowReader()) {
    for (const Dimension by :
         {Dimension::Workload, Dimension::Workspace, Dimension::Item, Dimension::Operation, Dimension::User})
        dimension_->addTab(dimensionName(by));
    setContent(splitOf(
        Qt::Vertical,
        {{cardOf({}, {chart_}), 5},
         {cardOf({dimension_, plainLabel(tr("Click a row to draw its share here and on the timeline."), "muted"),
                  clearFocus_, table_->makeFilter()},
                 {table_, table_->totalRow()}),
          5}}));
    refreshOn(&ViewState::pricesChanged);
    connect(dimension_, &QTabBar::currentChanged, this, [this] {
        key_.reset();
        refresh();
    });
    connect(table_, &TableView::rowChosen, this, &ConsumersPage::choose);
    connect(table_, &TableView::rowActivated, this, &Page::timelineWanted);
    connect(clearFocus_, &QPushButton::clicked, this, [this] { choose(entries_.size()); });
    connect(chart_, &ChartView::picked, this, [this](const ChartView::Spot& spot) {
        view().reveal(spot.at);
        emit timelineWanted();
    });
}

void ConsumersPage::choose(std::size_t row) {
    view().changeLook(
        [&](Look& look) { look.focus = row < entries_.size() ? std::optional(entries_[row].consumer) : std::nullopt; });
}

void ConsumersPage::refresh() {
    chart_->refresh();
    clearFocus_->setVisible(view().look().focus.has_value());
    if (!key_.update(session(), view().range(), view().prices()))
        return;
    session().readHistory(
        read_,
        [visible = view().range(), prices = view().prices(),
         by = static_cast<Dimension>(dimension_->currentIndex())](const History& history, const std::stop_token& stop) {
            // Operations alone have no timepoints to choose a range from.
            const TimeRange range = history.capacity().span.empty() ? spanWithOperations(history) : visible;
            Ranking ranking = rankConsumers(history, range, by, stop);
            Table table = consumerTable(ranking, rankingBefore(history, range, by, stop), by, prices);
            return std::pair(std::move(ranking.entries), std::move(table));
        },
        [this](auto result) {
            entries_ = std::move(result.first);
            table_->setTable(std::move(result.second), view().look().zone);
        });
}

} // namespace headroom
