#include "ui/models/drill_tables.h"

#include "core/model/format.h"
#include "core/model/text.h"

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
                       history.aggregate(range).usedCuMs, false);
}

Table operationTable(const History& history, const TimepointDetail& detail) {
    const double budgetCuMs = detail.row ? detail.row->window.budgetCuMs() : 0;
    TableBuilder builder(operationSharesAt(history, detail));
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
    column({Text::tr("Ran for"), Kind::Minutes}, [](const Operation& o) { return o.durationMs / 60'000; });
    column({Text::tr("Delay in s"), Kind::Number, Text::tr("How long throttling held it back.")},
           [](const Operation& o) { return o.delayMs / kMsPerSecond; });
    column({Text::tr("Smoothed over"), Kind::Minutes},
           [](const Operation& o) { return minutesOf(o.smoothing.length()); });
    Table table = builder.build();
    table.sortedBy = 3;
    table.totalLabel = Text::tr("Total billable");
    table.counts = [rows = builder.rows()](std::size_t row) { return (*rows)[row].billable(); };
    table.emptyNote =
        Text::tr("No operations are stored for this time. To see items and users, import Operation events "
                 "or the Metrics app's timepoint tables (Help > How do I get my data?).");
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
        return r.pauseSpike ? Value(Text::tr("Pause spike")) : Value(static_cast<std::int64_t>(r.stage));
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
        return !(hidesSpikes && (*rows)[row].pauseSpike);
    };
    table.emptyNote = Text::tr("No timepoints were recorded in this range.");
    return table;
}

} // namespace headroom
