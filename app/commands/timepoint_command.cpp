#include "app/subcommand.h"
#include "core/history/consumer_directory.h"
#include "core/history/drill_down.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/output/series_table.h"

namespace headroom {
namespace {

Value typeCodeOf(std::optional<UsageKind> kind) {
    return kind ? Value(QString(isInteractive(*kind) ? "interactive" : "background")) : Value();
}

void printWorkloads(const TimepointDetail& detail, TableFormat format) {
    TableWriter table(format, {"workload", "type", "billable", "cu_s"}, printResult);
    // The breakdown as it was recorded: what has ended, or is not broken down, is not a workload of this window.
    for (const WorkloadShare& share : detail.workloads) {
        if (share.workload && share.cuMs > 0)
            table.add({qstr(*share.workload), typeCodeOf(share.kind), share.billable(), toCuS(share.cuMs)});
    }
    table.finish();
}

void printOperations(const History& history, const std::vector<OperationShare>& shares, TableFormat format) {
    TableWriter table(format,
                      {"item", "workspace", "user", "timepoint_cu_s", "total_cu_s", "operation", "type", "billable",
                       "status", "started"},
                      printResult);
    const auto text = [](const std::string& utf8) { return textOrNothing(qstr(utf8)); };
    for (const OperationShare& share : shares) {
        const std::optional<Operation>& o = share.operation;
        if (!o)
            continue;
        const Consumer& item = ConsumerDirectory::of(history, Dimension::Item).consumerOf(*o);
        table.add({text(item.name), text(item.workspace), text(o->user), toCuS(share.cuMs), toCuS(o->costCuMs),
                   text(o->activity.operationName), typeCodeOf(o->activity.kind), share.billable(), text(o->status),
                   o->startedAt ? Value(*o->startedAt) : Value()});
    }
    table.finish();
}

Exit runTimepoint(const Invocation& call) {
    const Timepoint at = timepointOf(call.time("at"));
    const qsizetype part = call.choice("part", {"window", "workloads", "operations"});
    const TableFormat format = call.format();
    call.withHistory([&](const History& history, TimeRange) {
        const TimepointDetail detail = detailAt(history, at);
        const auto operations = operationSharesAt(history, detail);
        if (!detail.row && operations.empty())
            throw Error(
                Text::tr("No window is stored for %1. %2").arg(qstr(format::iso(at)), gapExplanation(detail.gap)));
        const auto values = seriesValues(detail.row.value_or(SeriesRow{Window{at}}));
        const bool whole = !call.has("part") && format != TableFormat::Csv;
        if (whole && format == TableFormat::Json) {
            printResult('{' + jsonMembers(seriesColumns(), values) + ",\n\"workloads\": ");
            printWorkloads(detail, format);
            printResult(",\"operations\": ");
            printOperations(history, operations, format);
            printResult("}\n");
            return;
        }
        if (part == 0)
            writeRecord(format, seriesColumns(), values, printResult);
        printResult(whole ? "\n" : "");
        if (whole || part == 1)
            printWorkloads(detail, format);
        printResult(whole && !operations.empty() ? "\n" : "");
        if ((whole && !operations.empty()) || part == 2)
            printOperations(history, operations, format);
    });
    return Exit::Done;
}

} // namespace

Subcommand timepointCommand() {
    return {"timepoint",
            {},
            Text::tr("Print one window with the workloads and operations in it."),
            historyOptions() << QCommandLineOption("at", Text::tr("A time in the window. Required."), "TIME")
                             << QCommandLineOption(
                                    "part", Text::tr("Print only this table. CSV holds one, by default the window."),
                                    "window|workloads|operations", "window"),
            runTimepoint};
}

} // namespace headroom
