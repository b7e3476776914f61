#include "ui/pages/overview_page.h"

#include "core/history/frame.h"
#include "core/history/patterns.h"
#include "ui/models/analysis_tables.h"
#include "ui/widgets/controls.h"

namespace headroom {
namespace {

constexpr std::array kPeriodDays{1, 7, 30, 36500};
constexpr int kSparkPoints = 90;

struct CapacityRow {
    Capacity capacity;
    Aggregate values{};
    double percentilePct = kUnknown;
    Value latest{};
    double debtMinutes = kUnknown;
    std::vector<float> spark = std::vector<float>(kSparkPoints, kUnknownFloat);
};

Value latestStageOf(const History& history, const SeriesRow& last) {
    switch (history.lifecycle().lastStatus) {
    case LastStatus::Paused: return Text::tr("Paused");
    case LastStatus::MaybePaused: return Text::tr("Pause or large job");
    case LastStatus::Resumed: return Text::tr("Idle");
    case LastStatus::Deleted: return Text::tr("Deleted");
    case LastStatus::Running: break;
    }
    return static_cast<std::int64_t>(last.isPauseSpike() ? Stage::Unknown : last.stage);
}

CapacityRow readCapacityRow(const History& history, int days) {
    CapacityRow row{history.capacity()};
    const TimeRange span = row.capacity.span;
    const auto last = history.rowAt(span.last());
    if (!last)
        return row;
    const TimeRange range = TimeRange{span.end - days * kTimepointsPerDay, span.end}.within(span);
    row.values = history.aggregate(range);
    row.percentilePct = percentile95Pct(history, range);
    row.latest = latestStageOf(history, *last);
    row.debtMinutes = capacityMinutesOf(last->window.pctOfBudget(last->window.debtCuMs));
    for (const Column& column : makeFrame(history, range, 2 * kSparkPoints).columns) {
        const auto pointOf = [&](Timepoint at) {
            return static_cast<std::size_t>(1.0 * (at - range.start) / range.length() * kSparkPoints);
        };
        for (std::size_t point = pointOf(column.range.start);
             point < std::max(pointOf(column.range.end), pointOf(column.range.start) + 1); ++point)
            raiseTo(row.spark.at(point), column.values.peakPct);
    }
    return row;
}

Table overviewTable(std::vector<CapacityRow> rows) {
    using ColumnKind = TableColumn::Kind;
    TableBuilder builder(std::move(rows));
    builder.column({Text::tr("Capacity")}, [](const auto& r) { return r.capacity.name; });
    builder.column({Text::tr("Size")}, [](const auto& r) { return textOrNothing(r.capacity.sku); });
    builder.column({Text::tr("Latest stage"), ColumnKind::Stage}, [](const auto& r) { return r.latest; });
    builder.column({Text::tr("Data age"), ColumnKind::Minutes, Text::tr("How long ago its last timepoint ended.")},
                   [now = currentInstant()](const auto& r) -> Value {
                       if (r.capacity.simulated)
                           return Text::tr("Simulated");
                       return r.capacity.span.empty()
                                  ? kUnknown
                                  : minutesOf(TimeRange{r.capacity.span.end, timepointOf(now)}.length());
                   });
    builder.column(
        {Text::tr("Peak"), ColumnKind::Sparkline, Text::tr("Peak utilization through the period. Red is over 100%.")},
        [](const auto& r) { return r.values.peakPct; });
    builder.column({Text::tr("Average"), ColumnKind::Percent}, [](const auto& r) { return r.values.meanPct(); });
    builder.column({Text::tr("95th"), ColumnKind::Percent,
                    Text::tr("The 95th percentile: 19 of 20 timepoints stay at or below it.")},
                   [](const auto& r) { return r.percentilePct; });
    for (const Stage each : {Stage::InteractiveDelay, Stage::InteractiveRejection, Stage::BackgroundRejection,
                             Stage::SurgeProtection, Stage::PaidOverage, Stage::OverageProtection}) {
        builder.column(stageTimeColumn(each), [each](const auto& r) {
            return r.values.timeStaged() > 0s ? minutesOf(r.values.timeIn(each)) : kUnknown;
        });
    }
    builder.column(
        {Text::tr("Debt"), ColumnKind::Minutes, Text::tr("At its last timepoint, as time of the whole capacity.")},
        [](const auto& r) { return r.debtMinutes; });
    Table table = builder.build();
    table.sparkline = [shared = builder.rows()](std::size_t row) { return std::span((*shared)[row].spark); };
    return table;
}

} // namespace

OverviewPage::OverviewPage(Session& session)
    : Page(session), period_(makeTabs(tr("Period"), {tr("24 hours"), tr("7 days"), tr("30 days"), tr("All")})),
      table_(new TableView(tr("All capacities"))), read_(session.slowReader()) {
    period_->setCurrentIndex(2);
    setContent(cardOf(
        {headingOf(tr("All capacities, the worst first")), plainLabel(tr("Of each one's latest"), "muted"), period_},
        {table_}));
    connect(period_, &QTabBar::currentChanged, this, &OverviewPage::refresh);
    for (const auto chosen : {&TableView::rowChosen, &TableView::rowActivated}) {
        connect(table_, chosen, this, [this](std::size_t row) {
            emit timelineWanted();
            this->session().showCapacity(ids_.at(static_cast<qsizetype>(row)));
        });
    }
}

void OverviewPage::refresh() {
    read_.request(
        [days = kPeriodDays.at(static_cast<std::size_t>(period_->currentIndex())),
         policy = view().spikes()](Reading& reading, const std::stop_token& stop) {
            std::vector<CapacityRow> rows;
            for (const Capacity& capacity : reading.store().capacities()) {
                throwIfStopped(stop);
                rows.push_back(readCapacityRow(reading.history(capacity.key, policy), days));
            }
            std::ranges::stable_sort(rows, std::greater(), [](const CapacityRow& r) {
                return std::tuple(r.values.worstStage(), r.values.timeThrottled(), knownOr(r.percentilePct, 0));
            });
            return rows;
        },
        [this](std::vector<CapacityRow> rows) {
            ids_.clear();
            for (const CapacityRow& row : rows)
                ids_ << row.capacity.id;
            table_->setTable(overviewTable(std::move(rows)), view().look().zone);
        });
}

} // namespace headroom
