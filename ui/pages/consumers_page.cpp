#include "ui/pages/consumers_page.h"

#include "core/results/columns.h"
#include "core/results/consumer_results.h"
#include "ui/charts/analysis_figures.h"
#include "ui/charts/picture.h"
#include "ui/charts/totals_figure.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace headroom {

struct ConsumersPage::Listing {
    struct Request {
        TimeRange visible;
        Dimension by = Dimension::Workload;
        bool mayChangeDimension = false;
        Prices prices;
        QTimeZone zone;
    };

    Dimension by = Dimension::Workload;
    Ranking ranking;
    QStringList notes{};
    Table table{};

    static Listing of(const History& history, const Request& request, const std::stop_token& stop) {
        const TimeRange range = rangeToRank(history, request.visible);
        const Dimension by = request.mayChangeDimension ? dimensionToOpenOn(history, range, request.by) : request.by;
        Listing listing{.by = by, .ranking = rankWithTotals(history, range, by, stop)};
        listing.notes = rankingNotes(listing.ranking, history.capacity(), request.zone);
        const std::optional<Ranking> before = rankingBefore(history, listing.ranking, by, stop);
        if (before && !listing.ranking.entries.empty())
            listing.notes =
                QStringList{growthSentence(listing.ranking, *before), comparedPeriodSentence(*before, request.zone)} +
                listing.notes;
        listing.table = consumerTable(listing.ranking, before, by, request.prices);
        return listing;
    }
};

ConsumersPage::ConsumersPage(Session& session)
    : Page(session), chart_(new LinkedChart(session, tr("Load"), loadFigure)),
      totalsChart_(new LinkedChart(session, tr("Daily totals"), totalsFigure, true)),
      chartCard_(cardOf({}, {chart_, totalsChart_})), rangeNote_(plainLabel({}, "", true)),
      hint_(plainLabel({}, "muted")), dimension_(makeTabs(tr("Rank by"), {})), table_(new TableView(tr("Consumers"))),
      clearFocus_(roleButton({}, "link")), read_(session.slowReader()) {
    for (const Dimension by :
         {Dimension::Workload, Dimension::Workspace, Dimension::Item, Dimension::Operation, Dimension::User})
        dimension_->addTab(dimensionName(by));
    rangeNote_->setObjectName("rankedRange");
    rangeNote_->setMargin(7);
    rangeNote_->hide();
    qobject_cast<QBoxLayout*>(chartCard_->layout())->setStretchFactor(totalsChart_, 1);
    QWidget* tableCard = cardOf({dimension_, hint_, clearFocus_, table_->makeFilter()},
                                {rangeNote_, table_, table_->totalRow()}, table_);
    setContent(splitOf(Qt::Vertical, {{chartCard_, 1}, {tableCard, 1}}));
    refreshOn(&ViewState::pricesChanged);
    connect(dimension_, &QTabBar::currentChanged, this, [this] {
        isDimensionChosen_ = true;
        key_.reset();
        refresh();
    });
    connect(table_, &TableView::rowChosen, this, &ConsumersPage::choose);
    connect(table_, &TableView::rowActivated, this, [this](std::size_t row) {
        if (row < entries_.size() && linkTo(entries_[row].consumer))
            table_->openFirstLink(row);
        else if (!usesTotals_)
            emit timelineWanted();
    });
    connect(clearFocus_, &QPushButton::clicked, this, [this] { choose(entries_.size()); });
    connect(chart_, &ChartView::picked, this, [this](const ChartView::Spot& spot) {
        view().reveal(spot.at);
        emit timelineWanted();
    });
}

QString ConsumersPage::chartKey() const {
    return usesTotals_ ? kTotalsChartKey : loadChartKey(view().look().stackedBy);
}

void ConsumersPage::choose(std::size_t row) {
    view().changeLook(
        [&](Look& look) { look.focus = row < entries_.size() ? std::optional(entries_[row].consumer) : std::nullopt; });
}

void ConsumersPage::showChart() {
    const bool hasChart = !view().span().empty();
    chartCard_->setVisible(hasChart);
    chart_->setVisible(!usesTotals_);
    totalsChart_->setVisible(usesTotals_);
    (usesTotals_ ? totalsChart_ : chart_)->refresh();
    hint_->setVisible(hasChart);
    hint_->setText(usesTotals_ ? tr("Click a row to see its days.")
                               : tr("Click a name for its page, or a row to draw its share."));
    clearFocus_->setText(usesTotals_ ? tr("Show all") : tr("Remove the line"));
    clearFocus_->setVisible(view().look().focus.has_value());
}

void ConsumersPage::refresh() {
    // Which chart goes with a listing is known once that has come.
    isReading_ = key_.update(session(), view().range(), view().prices()) || isReading_;
    if (!isReading_) {
        showChart();
        return;
    }
    const Listing::Request request{.visible = view().range(),
                                   .by = static_cast<Dimension>(dimension_->currentIndex()),
                                   .mayChangeDimension = !isDimensionChosen_,
                                   .prices = view().prices(),
                                   .zone = view().look().zone};
    session().readHistory(
        read_,
        [request](const History& history, const std::stop_token& stop) { return Listing::of(history, request, stop); },
        [this](Listing listing) { showListing(std::move(listing)); });
}

void ConsumersPage::showListing(Listing listing) {
    const QSignalBlocker quiet(dimension_);
    dimension_->setCurrentIndex(static_cast<int>(listing.by));
    usesTotals_ = listing.ranking.totals.any();
    entries_ = std::move(listing.ranking.entries);
    table_->setTable(std::move(listing.table), view().look().zone);
    rangeNote_->setText(listing.notes.join(' '));
    rangeNote_->setVisible(!listing.notes.isEmpty());
    isReading_ = false;
    if (view().look().stackedBy == listing.by)
        showChart();
    view().changeLook([&](Look& look) { look.stackedBy = listing.by; });
}

} // namespace headroom
