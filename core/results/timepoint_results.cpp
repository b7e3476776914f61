#include "core/results/timepoint_results.h"

#include "core/history/consumer_directory.h"
#include "core/model/format.h"
#include "core/output/series_table.h"
#include "core/results/columns.h"
#include "core/results/consumer_titles.h"
#include "core/results/summary_results.h"

namespace headroom {
namespace {

constexpr std::size_t kMostTimepointRows = 100'000;

QString usageKindName(UsageKind kind) {
    switch (kind) {
    case UsageKind::Interactive: return Text::tr("Interactive");
    case UsageKind::InteractivePreview: return Text::tr("Interactive preview (not billed)");
    case UsageKind::BackgroundPreview: return Text::tr("Background preview (not billed)");
    case UsageKind::Background: break;
    }
    return Text::tr("Background");
}

QString usageKindCode(UsageKind kind) {
    return isInteractive(kind) ? "interactive" : "background";
}

double budgetCuMsIn(const TimepointDetail& detail) {
    return detail.row ? detail.row->window.budgetCuMs() : 0;
}

TableColumn budgetShareColumn() {
    return {.title = Text::tr("% of base capacity"),
            .kind = ColumnKind::Share,
            .help = Text::tr("In one timepoint, the base capacity is the SKU's capacity units times 30 seconds."),
            .summed = true};
}

/// `wholeCuMs` is what a share is of.
TableBuilder<WorkloadShare> workloadColumns(std::vector<WorkloadShare> shares, const TableColumn& shareColumn,
                                            double wholeCuMs) {
    using Entry = const WorkloadShare&;
    TableBuilder builder(std::move(shares));
    builder.column(
        {.title = Text::tr("Workload"), .key = "workload"},
        [](Entry r) { return r.workload ? workloadName(*r.workload) : Text::tr("Not broken down"); },
        [](Entry r) { return qstr(*r.workload); });
    builder.column(
        {.title = Text::tr("Type"), .key = "type"},
        [](Entry r) { return r.kind ? Value(usageKindName(*r.kind)) : Value(); },
        [](Entry r) { return r.kind ? Value(usageKindCode(*r.kind)) : Value(); });
    builder.column({.key = "billable"}, [](Entry r) { return r.billable(); });
    builder.column({.title = Text::tr("CU-seconds"),
                    .kind = ColumnKind::Number,
                    .help = Text::tr("Smoothed usage."),
                    .summed = true,
                    .key = "cu_s"},
                   [](Entry r) { return toCuS(r.cuMs); });
    builder.markSorted();
    builder.column(shareColumn, [wholeCuMs](Entry r) { return percentOf(r.cuMs, wholeCuMs); });
    return builder;
}

Table workloadTableOf(const TableBuilder<WorkloadShare>& builder) {
    const bool hasPreview = !std::ranges::all_of(*builder.rows(), &WorkloadShare::billable);
    Table table = builder.build();
    table.totalLabel = hasPreview ? Text::tr("Total billable") : Text::tr("Total");
    table.counts = builder.rowsWhere(&WorkloadShare::billable);
    table.emptyNote = Text::tr("Nothing was used.");
    // Scripts get the breakdown as it was recorded, without what has just ended or is not broken down.
    table.forScripts.lists =
        builder.rowsWhere([](const WorkloadShare& share) { return share.workload && share.cuMs > 0; });
    return table;
}

Value endOf(const FullCharge& operation) {
    constexpr double kLongestDurationMs = 1e12;
    if (!operation.startedAt || !(operation.durationMs < kLongestDurationMs))
        return {};
    return *operation.startedAt + Milliseconds(std::llround(operation.durationMs));
}

TableBuilder<SeriesRow> timepointColumns(std::vector<SeriesRow> rows) {
    using Entry = const SeriesRow&;
    TableBuilder builder(std::move(rows));
    builder.column({.title = Text::tr("Timepoint"), .kind = ColumnKind::Time},
                   [](Entry r) { return Instant(r.window.start); });
    builder.column({.title = Text::tr("Stage"), .kind = ColumnKind::Stage},
                   [](Entry r) { return r.isPauseSpike() ? Value(spikeName(r.spike)) : stageValue(r.stage); });
    builder.column({.title = Text::tr("Utilization"), .kind = ColumnKind::Share},
                   [](Entry r) { return r.window.utilizationPct(); });
    builder.column({.title = Text::tr("CU-seconds"), .kind = ColumnKind::Number, .summed = true},
                   [](Entry r) { return toCuS(r.window.usedCuMs); });
    builder.column({.title = Text::tr("Interactive"), .kind = ColumnKind::Percent},
                   [](Entry r) { return r.window.pctOfBudget(r.window.interactiveCuMs); });
    builder.column({.title = Text::tr("Background"), .kind = ColumnKind::Percent},
                   [](Entry r) { return r.window.pctOfBudget(r.window.backgroundCuMs); });
    for (std::size_t line = 0; line < kLineCount; ++line)
        builder.column({.title = lineName(line), .kind = ColumnKind::Percent},
                       [line](Entry r) { return r.window.linePct[line]; });
    builder.column({.title = Text::tr("Carryforward, CU-s"), .kind = ColumnKind::Number},
                   [](Entry r) { return toCuS(r.window.debtCuMs); });
    return builder;
}

} // namespace

QString gapExplanation(const std::optional<Gap>& gap) {
    if (!gap)
        return Text::tr("Nothing was recorded at this time.");
    const QString length = format::duration(gap->range.length());
    switch (gap->kind) {
    case GapKind::Paused: return Text::tr("The capacity was paused, for %1.").arg(length);
    case GapKind::Idle:
        return Text::tr("The capacity was idle for %1. Fabric reports nothing while nothing is used.").arg(length);
    case GapKind::Lost: break;
    }
    return Text::tr("%1 of data is missing here, so the usage is unknown, not zero.").arg(length);
}

QString stageOrSpikeName(const SeriesRow& row) {
    return row.isPauseSpike() ? spikeName(row.spike) : stageName(row.stage);
}

QString timepointText(const SeriesRow& row, const Capacity& capacity, const QString& carryforward) {
    const Window& window = row.window;
    const QString usage = Text::tr("%1 of %2 (%3 of %4 CU-s).")
                              .arg(format::percent(window.utilizationPct()), capacity.skuAt(window.baseCu),
                                   format::number(toCuS(window.usedCuMs)), format::number(toCuS(window.budgetCuMs())));
    if (row.spike == Spike::Suspected)
        return usage + ' ' + Text::tr("This may be the bill of a pause, or a very large job: the data cannot tell.");
    if (row.spike == Spike::Pause)
        return usage + ' ' +
               Text::tr("This is a bill, not load: pausing billed %1 of carryforward and booked work at once.")
                   .arg(format::cuHours(window.usedCuMs));
    QStringList sentences{stageEffect(row.stage), usage};
    if (window.debtCuMs > 0)
        sentences << Text::tr("Carryforward: %1.").arg(carryforward);
    if (window.hasLines())
        sentences << Text::tr("Throttling at 10 min, 60 min and 24 h: %1, %2, %3.")
                         .arg(format::percent(window.linePct[kDelayLine]),
                              format::percent(window.linePct[kInteractiveRejectionLine]),
                              format::percent(window.linePct[kBackgroundRejectionLine]));
    if (window.source == Source::Derived)
        sentences << derivedNote();
    return sentences.join(' ');
}

Conclusion timepointConclusion(const TimepointDetail& detail, const Capacity& capacity) {
    const QString time = qstr(format::iso(detail.at));
    if (!detail.row)
        return {.headline = time, .points = {gapExplanation(detail.gap)}};
    const QString carryforward = Text::tr("%1 CU-s").arg(format::number(toCuS(detail.row->window.debtCuMs)));
    return {.headline = Text::tr("%1: %2").arg(time, stageOrSpikeName(*detail.row)),
            .points = {timepointText(*detail.row, capacity, carryforward)}};
}

Table timepointRecord(const TimepointDetail& detail) {
    using Entry = const SeriesRow&;
    TableBuilder builder = timepointColumns({detail.row.value_or(SeriesRow{.window = {.start = detail.at}})});
    builder.column({.title = Text::tr("Add, CU-s"), .kind = ColumnKind::Number},
                   [](Entry r) { return toCuS(r.window.addCuMs); });
    builder.column({.title = Text::tr("Burndown, CU-s"), .kind = ColumnKind::Number},
                   [](Entry r) { return toCuS(r.window.burndownCuMs); });
    builder.column({.title = Text::tr("Base capacity, CU"), .kind = ColumnKind::Number},
                   [](Entry r) { return r.window.baseCu; });
    std::size_t column = 0;
    for (const QString& key : seriesColumns()) {
        builder.column({.key = key}, [column](Entry r) { return seriesValues(r)[column]; });
        ++column;
    }
    return builder.build();
}

Table workloadTable(const TimepointDetail& detail) {
    TableBuilder builder = workloadColumns(detail.workloads, budgetShareColumn(), budgetCuMsIn(detail));
    builder.column({.title = Text::tr("Change since 30 s before"),
                    .kind = ColumnKind::Change,
                    .help = Text::tr("Against the timepoint before."),
                    .summed = true},
                   [](const WorkloadShare& share) { return toCuS(share.changeCuMs); });
    Table table = workloadTableOf(builder);
    if (!detail.row)
        table.emptyNote = Text::tr("This timepoint was not recorded.");
    return table;
}

Table workloadTable(const History& history, TimeRange range) {
    const TableColumn share{.title = Text::tr("Share of load"), .kind = ColumnKind::Share, .summed = true};
    return workloadTableOf(workloadColumns(workloadSharesIn(history, range), share, history.loadCuMs(range)));
}

Table operationTable(const History& history, const TimepointDetail& detail) {
    using Entry = const OperationShare&;
    // Items and users go by the names that groupings and rankings give them.
    const auto& items = history.sharedDirectory(Dimension::Item);
    const auto& users = history.sharedDirectory(Dimension::User);
    const auto& names = history.names();
    // The row without an operation is the remainder.
    const auto ofOperation = [](const auto& valueOf) {
        return [valueOf](Entry r) { return r.operation ? Value(valueOf(*r.operation)) : Value(); };
    };
    const auto linkOfOperation = [](const auto& consumerOf) {
        return [consumerOf](Entry r) { return r.operation ? linkTo(consumerOf(*r.operation)) : std::nullopt; };
    };
    TableBuilder builder(operationSharesAt(history, detail));
    builder.column(
        {.title = Text::tr("Item"), .key = "item"},
        [items](Entry r) {
            return r.operation ? consumerTitle(items->consumerOf(*r.operation))
                               : Text::tr("Not explained by operations");
        },
        [items](Entry r) { return recordedNameOf(items->consumerOf(*r.operation)); });
    builder.linksTo(linkOfOperation([items](const Charge& o) { return items->consumerOf(o); }));
    builder.column({.title = Text::tr("Workspace"), .key = "workspace"},
                   ofOperation([items](const Charge& o) { return textValue(items->consumerOf(o).workspace); }));
    builder.linksTo(linkOfOperation([items](const Charge& o) { return items->consumerOf(o).itsWorkspace(); }));
    builder.column({.title = Text::tr("User"), .key = "user"},
                   ofOperation([users](const Charge& o) { return textValue(users->consumerOf(o).name); }));
    builder.linksTo(linkOfOperation([users](const Charge& o) { return users->consumerOf(o); }));
    builder.column({.title = Text::tr("Timepoint CU-s"),
                    .kind = ColumnKind::Number,
                    .help = Text::tr("The part of its cost that falls in this timepoint."),
                    .summed = true,
                    .key = "timepoint_cu_s"},
                   [](Entry r) { return toCuS(r.cuMs); });
    builder.markSorted();
    builder.column(budgetShareColumn(),
                   [budgetCuMs = budgetCuMsIn(detail)](Entry r) { return percentOf(r.cuMs, budgetCuMs); });
    builder.column({.title = Text::tr("Total CU-s"),
                    .kind = ColumnKind::Number,
                    .help = Text::tr("Its whole cost."),
                    .key = "total_cu_s"},
                   ofOperation([](const FullCharge& o) { return toCuS(o.costCuMs); }));
    builder.column({.title = Text::tr("Started"), .kind = ColumnKind::Time, .key = "started", .isDetail = true},
                   ofOperation([](const FullCharge& o) { return timeValue(o.startedAt); }));
    builder.column({.title = Text::tr("Type"), .key = "type", .isDetail = true},
                   ofOperation([](const FullCharge& o) { return usageKindName(o.kind); }),
                   ofOperation([](const FullCharge& o) { return usageKindCode(o.kind); }));
    builder.column({.key = "billable"}, [](Entry r) { return r.billable(); });
    builder.column({.title = Text::tr("Operation"), .key = "operation"}, ofOperation([names](const Charge& o) {
                       return textValue(names->text(NameKind::Operation, o.operation));
                   }));
    builder.column({.title = Text::tr("Status"), .key = "status"}, ofOperation([names](const FullCharge& o) {
                       return textValue(names->text(NameKind::Code, o.status));
                   }));
    builder.column({.title = Text::tr("Ended"), .kind = ColumnKind::Time, .isDetail = true}, ofOperation(endOf));
    builder.column({.title = Text::tr("Delay in s"),
                    .kind = ColumnKind::Number,
                    .help = Text::tr("How long throttling held it back."),
                    .isDetail = true},
                   ofOperation([](const FullCharge& o) { return o.delayMs / kMsPerSecond; }));
    builder.column({.title = Text::tr("Smoothed over"), .kind = ColumnKind::Minutes, .isDetail = true},
                   ofOperation([](const FullCharge& o) { return minutesOf(o.smoothing.length()); }));
    Table table = builder.build();
    table.totalLabel = Text::tr("Total billable");
    table.counts = builder.rowsWhere([](Entry r) { return r.billable(); });
    table.emptyNote = noOperationsNote();
    table.forScripts.leadingKeys = {"item",      "workspace", "user",     "timepoint_cu_s", "total_cu_s",
                                    "operation", "type",      "billable", "status",         "started"};
    table.forScripts.lists = builder.rowsWhere([](Entry r) { return r.operation.has_value(); });
    return table;
}

Table groupedOperationTable(const History& history, const TimepointDetail& detail, Dimension by) {
    using Entry = const OperationGroup&;
    TableBuilder builder(operationGroupsAt(history, detail, by));
    builder.column({.title = dimensionName(by)}, [](Entry r) {
        return r.consumer ? consumerTitle(*r.consumer) : Text::tr("Not explained by operations");
    });
    builder.linksTo([](Entry r) { return linkTo(r.consumer); });
    if (by == Dimension::Item) {
        builder.column({.title = dimensionName(Dimension::Workspace)},
                       [](Entry r) { return r.consumer ? textValue(r.consumer->workspace) : Value(); });
        builder.linksTo([](Entry r) { return linkTo(r.consumer.transform(&Consumer::itsWorkspace)); });
    }
    builder.column({.title = Text::tr("Operations"), .kind = ColumnKind::Count, .summed = true},
                   [](Entry r) { return r.operations; });
    builder.column({.title = Text::tr("Billable CU-s"), .kind = ColumnKind::Number, .summed = true},
                   [](Entry r) { return toCuS(r.billableCuMs); });
    builder.column(budgetShareColumn(),
                   [budgetCuMs = budgetCuMsIn(detail)](Entry r) { return percentOf(r.billableCuMs, budgetCuMs); });
    Table table = builder.build();
    table.totalLabel = Text::tr("Total billable");
    table.emptyNote = noOperationsNote();
    return table;
}

Table timepointTable(const History& history, TimeRange range, const std::stop_token& stop) {
    using Entry = const SeriesRow&;
    const TableBuilder builder = timepointColumns(busiestRowsIn(history, range, kMostTimepointRows, stop));
    Table table = builder.build();
    const bool hidesSpikes = history.policy().hide && !history.spikesIn(range).empty();
    table.totalLabel = hidesSpikes ? Text::tr("Total without pause spikes") : Text::tr("Total");
    if (std::cmp_less(table.rows, history.aggregate(range).presence.windows))
        table.totalLabel = Text::tr("Only the %1 busiest").arg(format::count(kMostTimepointRows));
    table.counts = builder.rowsWhere([hidesSpikes](Entry r) { return !hidesSpikes || !r.isPauseSpike(); });
    table.emptyNote = Text::tr("No timepoints were recorded in this range.");
    return table;
}

} // namespace headroom
