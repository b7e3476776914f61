#include "app/subcommand.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/output/series_table.h"
#include "core/results/timepoint_results.h"

namespace headroom {
namespace {

enum class Part : std::uint8_t { Window, Workloads, Operations };

struct TimepointTables {
    SeriesRow row;
    Conclusion words;
    Table workloads;
    Table operations;

    void print(Part part, TableFormat format) const {
        switch (part) {
        case Part::Window: writeRecord(format, seriesColumns(), seriesValues(row), printResult); break;
        case Part::Workloads: printTable(workloads, format); break;
        case Part::Operations: printTable(operations, format); break;
        }
    }

    void printAllAsJson() const {
        printResult('{' + jsonMembers(seriesColumns(), seriesValues(row)) + ",\n\"workloads\": ");
        print(Part::Workloads, TableFormat::Json);
        printResult(",\"operations\": ");
        print(Part::Operations, TableFormat::Json);
        printResult("}\n");
    }

    void printAllForPeople() const {
        printConclusion(words, TableFormat::Table);
        print(Part::Workloads, TableFormat::Table);
        if (operations.rows == 0)
            return;
        printResult("\n");
        print(Part::Operations, TableFormat::Table);
    }
};

Exit runTimepoint(const Invocation& call) {
    const Timepoint at = timepointOf(call.time("at"));
    const auto part = static_cast<Part>(call.choice("part", {"window", "workloads", "operations"}));
    const TableFormat format = call.format();
    call.withHistory([&](const History& history, TimeRange) {
        const TimepointDetail detail = detailAt(history, at);
        const TimepointTables tables{.row = detail.row.value_or(SeriesRow{.window = {.start = at}}),
                                     .words = timepointConclusion(detail, history.capacity()),
                                     .workloads = workloadTable(detail),
                                     .operations = operationTable(history, detail)};
        if (!detail.row && tables.operations.rows == 0)
            throw Error(
                Text::tr("No timepoint is stored for %1. %2").arg(qstr(format::iso(at)), gapExplanation(detail.gap)));
        if (call.has("part") || format == TableFormat::Csv)
            tables.print(part, format);
        else if (format == TableFormat::Json)
            tables.printAllAsJson();
        else
            tables.printAllForPeople();
    });
    return Exit::Done;
}

} // namespace

Subcommand timepointCommand() {
    return {"timepoint",
            {},
            Text::tr("Print one timepoint with the workloads and operations in it."),
            historyOptions() << QCommandLineOption("at", Text::tr("A time in the timepoint. Required."), "TIME")
                             << QCommandLineOption(
                                    "part", Text::tr("Print only this table. CSV holds one, by default the first."),
                                    "window|workloads|operations", "window"),
            runTimepoint};
}

} // namespace headroom
