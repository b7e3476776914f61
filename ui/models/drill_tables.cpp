#include "ui/models/drill_tables.h"

#include "core/history/consumer_directory.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "ui/models/analysis_tables.h"

namespace headroom {
namespace {

using Kind = TableColumn::Kind;

QString usageKindName(std::optional<UsageKind> kind) {
    if (!kind)
        return {};
    const QString type = isInteractive(*kind) ? Text::tr("Interactive") : Text::tr("Background");
    return isBillable(*kind) ? type : Text::tr("%1 preview (not billed)").arg(type);
}

/// `wholeCuMs` is what a share is of.
Table sharesTable(std::vector<WorkloadShare> shares, const TableColumn& shareColumn, double wholeCuMs,
                  bool withChange) {
    const bool hasPreview = !std::ranges::all_of(shares, &WorkloadShare::billable);
    TableBuilder builder(std::move(shares));
    builder.column({Text::tr("Workload")},
                   [](const auto& s) { return s.workload ? workloadName(*s.workload) : Text::tr("Not broken down"); });
    builder.column({Text::tr("Type")}, [](const auto& s) { return textOrNothing(usageKindName(s.kind)); });
    builder.column({Text::tr("CU-seconds"), Kind::Number, Text::tr("Smoothed usage."), true},
                   [](const auto& s) { return toCuS(s.cuMs); });
    builder.column(shareColumn, [=](const auto& s) { return percentOf(s.cuMs, wholeCuMs); });
    if (withChange)
        builder.column(
            {Text::tr("Change since 30 s before"), Kind::Change, Text::tr("Against the timepoint before."), true},
            [](const auto& s) { return toCuS(s.changeCuMs); });
    Table table = builder.build();
    table.sortedBy = 2;
    table.totalLabel = hasPreview ? Text::tr("Total billable") : Text::tr("Total");
    table.counts = [rows = builder.rows()](std::size_t row) { return (*rows)[row].billable(); };
    table.emptyNote = Text::tr("Nothing was used.");
    return table;
}

/// So that an operation's row names its item, workspace and user as the groupings and rankings do.
void takeLatestNames(const History& history, Operation& operation) {
    const Consumer& item = ConsumerDirectory::of(history, Dimension::Item).consumerOf(operation);
    operation.user = ConsumerDirectory::of(history, Dimension::User).consumerOf(operation).name;
    operation.activity.workspace = item.workspace;
    if (!item.name.empty())
        operation.activity.item = item.title().toStdString();
}

TableColumn budgetShareColumn() {
    return {Text::tr("Share of budget"), Kind::Share,
            Text::tr("A timepoint's budget is the size in capacity units times 30 seconds."), true};
}

} // namespace

Table workloadTable(const TimepointDetail& detail) {
    Table table =
        sharesTable(detail.workloads, budgetShareColumn(), detail.row ? detail.row->window.budgetCuMs() : 0, true);
    if (!detail.row)
        table.emptyNote = Text::tr("This timepoint was not recorded.");
    return table;
}

Table workloadTable(const History& history, TimeRange range) {
    return sharesTable(workloadSharesIn(history, range), {Text::tr("Share of usage"), Kind::Share, {}, true},
                       history.loadCuMs(range), false);
}

Table operationTable(const History& history, const TimepointDetail& detail) {
    const double budgetCuMs = detail.row ? detail.row->window.budgetCuMs() : 0;
    std::vector<OperationShare> shares = operationSharesAt(history, detail);
    for (OperationShare& share : shares) {
        if (share.operation)
            takeLatestNames(history, *share.operation);
    }
    TableBuilder builder(std::move(shares));
    // The row without an operation is the remainder.
    const auto column = [&](const TableColumn& heading, auto value) {
        builder.column(heading,
                       [=](const OperationShare& s) { return s.operation ? Value(value(*s.operation)) : Value(); });
    };
    const auto text = [](const std::string& utf8) { return textOrNothing(qstr(utf8)); };
    builder.column({Text::tr("Item")}, [=](const auto& s) {
        return s.operation ? text(s.operation->activity.item) : Text::tr("Not explained by operations");
    });
    column({Text::tr("Workspace")}, [=](const Operation& o) { return text(o.activity.workspace); });
    column({Text::tr("User")}, [=](const Operation& o) { return text(o.user); });
    builder.column({Text::tr("Timepoint CU-s"), Kind::Number,
                    Text::tr("The part of its cost that falls in this timepoint."), true},
                   [](const auto& s) { return toCuS(s.cuMs); });
    builder.column(budgetShareColumn(), [=](const auto& s) { return percentOf(s.cuMs, budgetCuMs); });
    column({Text::tr("Total CU-s"), Kind::Number, Text::tr("Its whole cost.")},
           [](const Operation& o) { return toCuS(o.costCuMs); });
    column({Text::tr("Started"), Kind::Time},
           [](const Operation& o) { return o.startedAt ? Value(*o.startedAt) : Value(); });
    column({Text::tr("Type")}, [](const Operation& o) { return usageKindName(o.activity.kind); });
    column({Text::tr("Operation")}, [=](const Operation& o) { return text(o.activity.operationName); });
    column({Text::tr("Status")}, [=](const Operation& o) { return text(o.status); });
    column({Text::tr("Ended"), Kind::Time}, [](const Operation& o) {
        return o.startedAt && o.durationMs < 1e12 ? Value(*o.startedAt + Milliseconds(std::llround(o.durationMs)))
                                                  : Value();
    });
    column({Text::tr("Delay in s"), Kind::Number, Text::tr("How long throttling held it back.")},
           [](const Operation& o) { return o.delayMs / kMsPerSecond; });
    column({Text::tr("Smoothed over"), Kind::Minutes},
           [](const Operation& o) { return minutesOf(o.smoothing.length()); });
    Table table = builder.build();
    table.sortedBy = 3;
    table.totalLabel = Text::tr("Total billable");
    table.counts = [rows = builder.rows()](std::size_t row) { return (*rows)[row].billable(); };
    table.emptyNote = noOperationsNote();
    return table;
}

Table groupedOperationTable(const History& history, const TimepointDetail& detail, Dimension by) {
    struct Group {
        QString name;
        QString workspace;
        std::int64_t operations = 0;
        double cuMs = 0;
    };
    std::map<std::optional<Consumer>, Group> byConsumer;
    for (const OperationShare& share : operationSharesAt(history, detail)) {
        const auto consumer = share.operation
                                  ? std::optional(ConsumerDirectory::of(history, by).consumerOf(*share.operation))
                                  : std::nullopt;
        Group& group = byConsumer[consumer];
        if (group.name.isEmpty())
            group = {consumer ? consumer->title() : Text::tr("Not explained by operations"),
                     consumer ? qstr(consumer->workspace) : QString()};
        group.operations += consumer ? 1 : 0;
        group.cuMs += share.billable() ? share.cuMs : 0;
    }
    std::vector<Group> groups;
    std::ranges::transform(byConsumer, std::back_inserter(groups), [](const auto& entry) { return entry.second; });
    std::ranges::stable_sort(groups, std::greater(), &Group::cuMs);
    TableBuilder builder(std::move(groups));
    builder.column({dimensionName(by)}, [](const Group& g) { return g.name; });
    if (by == Dimension::Item)
        builder.column({dimensionName(Dimension::Workspace)},
                       [](const Group& g) { return textOrNothing(g.workspace); });
    builder.column({Text::tr("Operations"), Kind::Count, {}, true}, [](const Group& g) { return g.operations; });
    builder.column({Text::tr("Billable CU-s"), Kind::Number, {}, true}, [](const Group& g) { return toCuS(g.cuMs); });
    builder.column(budgetShareColumn(), [budgetCuMs = detail.row ? detail.row->window.budgetCuMs() : 0](
                                            const Group& g) { return percentOf(g.cuMs, budgetCuMs); });
    Table table = builder.build();
    table.totalLabel = Text::tr("Total billable");
    table.emptyNote = noOperationsNote();
    return table;
}

Table timepointTable(const History& history, TimeRange range, const std::stop_token& stop) {
    const auto busyness = [](const SeriesRow& row) { return knownOr(row.window.utilizationPct(), -1); };
    std::vector<SeriesRow> rows;
    bool cut = false;
    const auto keepBusiest = [&] {
        std::ranges::nth_element(rows, rows.begin() + kMostTimepointRows, std::greater(), busyness);
        rows.resize(kMostTimepointRows);
        cut = true;
    };
    history.forEachRow(range, [&](const SeriesRow& row) {
        throwIfStopped(stop);
        rows.push_back(row);
        if (rows.size() == 2 * kMostTimepointRows)
            keepBusiest();
    });
    if (rows.size() > kMostTimepointRows)
        keepBusiest();
    std::ranges::sort(rows, {}, [](const SeriesRow& row) { return row.window.start; });

    TableBuilder builder(std::move(rows));
    builder.column({Text::tr("Timepoint"), Kind::Time}, [](const auto& r) { return Instant(r.window.start); });
    builder.column({Text::tr("Stage"), Kind::Stage}, [](const auto& r) {
        return r.isPauseSpike() ? Value(spikeName(r.spike)) : Value(static_cast<std::int64_t>(r.stage));
    });
    builder.column({Text::tr("Utilization"), Kind::Share}, [](const auto& r) { return r.window.utilizationPct(); });
    builder.column({Text::tr("CU-seconds"), Kind::Number, {}, true},
                   [](const auto& r) { return toCuS(r.window.usedCuMs); });
    builder.column({Text::tr("Interactive"), Kind::Percent},
                   [](const auto& r) { return r.window.pctOfBudget(r.window.interactiveCuMs); });
    builder.column({Text::tr("Background"), Kind::Percent},
                   [](const auto& r) { return r.window.pctOfBudget(r.window.backgroundCuMs); });
    for (std::size_t line = 0; line < kLineCount; ++line)
        builder.column({lineName(line), Kind::Percent}, [=](const auto& r) { return r.window.linePct[line]; });
    builder.column({Text::tr("Debt in CU-s"), Kind::Number}, [](const auto& r) { return toCuS(r.window.debtCuMs); });
    Table table = builder.build();
    const bool hidesSpikes = history.policy().hide && !history.spikesIn(range).empty();
    table.totalLabel = cut           ? Text::tr("Only the %1 busiest").arg(format::count(kMostTimepointRows))
                       : hidesSpikes ? Text::tr("Total without pause spikes")
                                     : Text::tr("Total");
    table.counts = [rows = builder.rows(), hidesSpikes](std::size_t row) {
        return !(hidesSpikes && (*rows)[row].isPauseSpike());
    };
    table.emptyNote = Text::tr("No timepoints were recorded in this range.");
    return table;
}

} // namespace headroom
