#include "core/results/consumer_results.h"

#include "core/history/totals_plan.h"
#include "core/model/error.h"
#include "core/model/format.h"
#include "core/results/columns.h"
#include "core/results/consumer_titles.h"

#include <map>

namespace headroom {
namespace {

struct ConsumerRow {
    /// Nothing for the load that no consumer explains.
    std::optional<Consumer> consumer;
    double cuMs = 0;
    double changeCuMs = kUnknown;
    double shareOfBill = kUnknown;

    /// Infinite for one that had nothing before.
    double changePct() const { return 100 * changeCuMs / (cuMs - changeCuMs); }
};

std::vector<ConsumerRow> consumerRowsOf(const Ranking& ranking, const std::optional<Ranking>& before) {
    std::map<Consumer, double> earlierCuMs;
    if (before) {
        for (const Ranking::Entry& entry : before->entries)
            earlierCuMs[entry.consumer] = entry.cuMs;
    }
    std::vector<ConsumerRow> rows;
    rows.reserve(ranking.entries.size() + 1);
    for (const auto& [consumer, cuMs] : ranking.entries)
        rows.push_back(
            {.consumer = consumer, .cuMs = cuMs, .changeCuMs = before ? cuMs - earlierCuMs[consumer] : kUnknown});
    if (ranking.restCuMs > 0 && !rows.empty())
        rows.push_back({.consumer = std::nullopt, .cuMs = ranking.restCuMs});
    return rows;
}

std::vector<ConsumerRow> withSharesOfBill(std::vector<ConsumerRow> rows, const BillSplit* split) {
    for (std::size_t place = 0; split != nullptr && place < rows.size(); ++place)
        rows[place].shareOfBill = (rows[place].consumer ? split->shares[place].second : split->unexplained).cost;
    return rows;
}

QString rangeWithZone(TimeRange range, const QTimeZone& zone) {
    return Text::tr("%1 (%2)").arg(format::range(range, zone), QString::fromUtf8(zone.id()));
}

QString totalsBasisSentence(const Ranking& ranking, const QTimeZone& zone) {
    const Ranking::TotalsUse& use = ranking.totals;
    const QString range = rangeWithZone(ranking.range, zone);
    if (use.smoothed == 0s && use.days == 0)
        return Text::tr("These are the app's 14-day totals: whole days, not smoothed, for %1.").arg(range);
    if (use.smoothed == 0s)
        return Text::tr("These are daily totals: whole days, not smoothed, for %1.").arg(range);
    const std::int64_t days = use.days + use.fortnights * kFortnight.count();
    return Text::tr("These figures are for %1.").arg(range) + ' ' +
           format::counted(days, Text::tr("%1 day of it comes from daily totals, and is whole and not smoothed."),
                           Text::tr("%1 days of it come from daily totals, and are whole and not smoothed."));
}

QString unnamedSentence(const Ranking& ranking) {
    const auto unnamed = std::ranges::count_if(
        ranking.entries, [](const Ranking::Entry& entry) { return entry.consumer.isKnownOnlyById(); });
    if (unnamed == 0)
        return {};
    return format::counted(unnamed, Text::tr("%1 of these has only an id."), Text::tr("%1 of these have only an id.")) +
           ' ' + Text::tr("For names, import the lists of items and workspaces from FUAM or the Metrics app.");
}

QString emptyRankingNote(Dimension by) {
    if (by == Dimension::Workload)
        return Text::tr("This data is not broken down by workload. Summary events are. Try workspaces or items.");
    if (by == Dimension::User)
        return noOperationsNote() + ' ' + Text::tr("The Chargeback app's table has users too.");
    return noOperationsNote();
}

} // namespace

TimeRange rangeToRank(const History& history, TimeRange visible) {
    return history.capacity().extent().empty() ? spanOfAllLoad(history) : visible;
}

Dimension dimensionToOpenOn(const History& history, TimeRange range, Dimension usual) {
    if (usual == Dimension::Workload && !history.workloadLoads(range).empty())
        return usual;
    for (const Dimension by : {usual, Dimension::Item, Dimension::Workspace}) {
        if (!planTotals(history, range, by).periods.empty())
            return by;
    }
    const bool hasOnlyOperations =
        usual == Dimension::Workload && history.dailySums().costCuMs(range.widenedTo(kTimepointsPerDay)) > 0;
    return hasOnlyOperations ? Dimension::Item : usual;
}

QStringList totalsNotes(const Ranking& ranking, const QTimeZone& zone) {
    QStringList notes;
    if (ranking.totals.any())
        notes << totalsBasisSentence(ranking, zone);
    if (ranking.totals.any() && !ranking.totals.leavesOutFortnight && ranking.totals.withoutData >= kTimepointsPerDay)
        notes << Text::tr("There is no data for %1 of that time.").arg(format::duration(ranking.totals.withoutData));
    if (ranking.totals.days > 0 && ranking.range.end > currentInstant())
        notes << Text::tr("Today's totals are not final. Of items made today, only the stored operations count.");
    if (ranking.totals.leavesOutFortnight)
        notes << Text::tr("An export of 14 days is left out, since it overlaps a later one or lies mostly outside this "
                          "range. To see it, choose a range that ends with it.");
    return notes;
}

QStringList rankingNotes(const Ranking& ranking, const Capacity& capacity, const QTimeZone& zone) {
    QStringList notes = totalsNotes(ranking, zone);
    if (capacity.extent().empty() && ranking.range.empty())
        notes << Text::tr("This capacity has no timepoints, and no operations that load it.");
    else if (capacity.extent().empty())
        notes << Text::tr("This capacity has no timepoints to chart, so all its operations are ranked: %1.")
                     .arg(format::range(ranking.range, zone));
    else if (!ranking.totals.any() && !ranking.entries.empty() &&
             ranking.entries.front().consumer.by != Dimension::Workload && ranking.range.end > capacity.extent().end)
        notes << Text::tr("These figures are for %1, and include cost that is smoothed beyond the last timepoint.")
                     .arg(rangeWithZone(ranking.range, zone));
    notes << unnamedSentence(ranking);
    notes.removeAll(QString());
    return notes;
}

Table consumerTable(const Ranking& ranking, const std::optional<Ranking>& before, Dimension by, const Prices& prices,
                    const BillSplit* split) {
    using Entry = const ConsumerRow&;
    TableBuilder builder(withSharesOfBill(consumerRowsOf(ranking, before), split));
    builder.column(
        {.title = dimensionName(by), .key = "name"},
        [](Entry r) { return r.consumer ? consumerTitle(*r.consumer) : Text::tr("Not explained"); },
        [](Entry r) { return recordedNameOf(*r.consumer); });
    builder.linksTo([](Entry r) { return linkTo(r.consumer); });
    if (by == Dimension::Item) {
        builder.column(
            {.title = dimensionName(Dimension::Workspace), .key = "workspace"},
            [](Entry r) { return r.consumer ? workspaceValueOf(*r.consumer) : Value(); },
            [](Entry r) { return textValue(r.consumer->workspace); });
        builder.linksTo([](Entry r) { return linkTo(r.consumer.transform(&Consumer::itsWorkspace)); });
    }
    builder.column({.title = Text::tr("CU-seconds"),
                    .kind = ColumnKind::Number,
                    .help = ranking.totals.any()
                                ? Text::tr("Billable cost, from daily totals where operations are missing.")
                                : Text::tr("Billable smoothed load that fell in the range."),
                    .summed = true,
                    .key = "cu_s"},
                   [](Entry r) { return toCuS(r.cuMs); });
    builder.column({.title = Text::tr("Share of load"), .kind = ColumnKind::Share, .summed = true, .key = "share_pct"},
                   [totalCuMs = ranking.totalCuMs](Entry r) { return percentOf(r.cuMs, totalCuMs); });
    builder.column(listPriceColumn(prices), [prices](Entry r) { return prices.ofUsage(r.cuMs); });
    if (before) {
        builder.column({.title = Text::tr("Change in CU-s"),
                        .kind = ColumnKind::Change,
                        .help = Text::tr("Against the period of the same length just before.")},
                       [](Entry r) { return toCuS(r.changeCuMs); });
        builder.column({.title = Text::tr("Change in %"), .kind = ColumnKind::PercentChange},
                       [](Entry r) { return r.changePct(); });
    }
    builder.column({.key = "id"},
                   [by](Entry r) { return textValue(by == Dimension::Workload ? r.consumer->name : r.consumer->id); });
    builder.column({.key = "kind"}, [](Entry r) { return textValue(r.consumer->kind); });

    if (split != nullptr)
        builder.column({.title = Text::tr("Share of the bill, %1").arg(split->currency),
                        .kind = ColumnKind::Money,
                        .summed = true,
                        .key = "cost"},
                       [](Entry r) { return r.shareOfBill; });
    Table table = builder.build();
    table.totalLabel = Text::tr("Total");
    table.emptyNote = emptyRankingNote(by);
    table.forScripts.leadingKeys = {"name", "cu_s", "share_pct", "workspace"};
    table.forScripts.lists = builder.rowsWhere([](Entry r) { return r.consumer.has_value(); });
    return table;
}

QString comparedPeriodSentence(const Ranking& before, const QTimeZone& zone) {
    return Text::tr("Changes are against %1.").arg(format::range(before.range, zone));
}

QString growthSentence(const Ranking& ranking, const Ranking& before) {
    constexpr std::size_t kMostNamed = 3;
    constexpr double kLeastShareOfLoad = 0.002;
    std::vector<ConsumerRow> rows = consumerRowsOf(ranking, before);
    std::erase_if(rows,
                  [&](const ConsumerRow& row) { return !(row.changeCuMs > kLeastShareOfLoad * ranking.totalCuMs); });
    std::ranges::stable_sort(rows, std::greater(), &ConsumerRow::changeCuMs);
    QStringList named;
    for (const ConsumerRow& row : std::span(rows).first(std::min(kMostNamed, rows.size())))
        named << Text::tr("%1 (%2, %3 CU-s)")
                     .arg(fullConsumerTitle(row.consumer.value()),
                          displayText(row.changePct(), ColumnKind::PercentChange, {}),
                          displayText(std::round(toCuS(row.changeCuMs)), ColumnKind::Change, {}));
    return named.isEmpty() ? Text::tr("Nothing grew by much.") : Text::tr("Grew most: %1.").arg(named.join(", "));
}

QString unexplainedNote(const Ranking& ranking) {
    if (ranking.restCuMs == 0)
        return {};
    return Text::tr("%1 of the load is not explained. Summary events give workloads, daily totals give items and "
                    "workspaces, and Operation events give users too.")
        .arg(format::percent(percentOf(ranking.restCuMs, ranking.totalCuMs)));
}

} // namespace headroom
