#include "app/subcommand.h"
#include "core/history/range_summary.h"
#include "core/output/series_table.h"

namespace headroom {
namespace {

Exit runCapacities(const Invocation& call) {
    Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
    TableWriter table(call.format(), {"id", "name", "sku", "simulated", "from", "to", "windows"}, printResult);
    for (const Capacity& capacity : call.has("capacity") ? std::vector{call.capacity(store)} : store.capacities()) {
        const auto end = [&](Instant time) { return capacity.span.empty() ? Value() : Value(time); };
        table.add({capacity.id, capacity.name, textOrNothing(capacity.sku), capacity.simulated,
                   end(capacity.span.start), end(capacity.span.end), capacity.windows});
    }
    table.finish();
    return Exit::Done;
}

Exit runSeries(const Invocation& call) {
    call.withHistory([&](const History& history, TimeRange range) {
        writeSeries(history, range, call.format(), printResult);
        if (history.lifecycle().isDerivedIn(range))
            printMessage(derivedNote());
    });
    return Exit::Done;
}

Exit runSummary(const Invocation& call) {
    call.withHistory([&](const History& history, TimeRange range) {
        const RangeSummary summary = summarize(history, range);
        const Aggregate& values = summary.values;
        if (call.format() == TableFormat::Table)
            printResult(verdictOf(summary, QTimeZone::utc()).toStdString() + "\n\n");
        call.printRecord(
            {{"windows", summary.windows()},
             {"coverage_pct", summary.coveragePct()},
             {"mean_utilization_pct", values.meanPct()},
             {"peak_utilization_pct", values.peakPct},
             {"throttled_minutes", summary.throttledMinutes()},
             {"pause_spikes", summary.pauseSpikes},
             {"peak_at", isKnown(values.peakPct) ? Value(Instant(values.peakAt)) : Value()},
             {"running_mean_utilization_pct", summary.runningMeanPct()},
             {"used_cu_s", summary.windows() > 0 && values.peaksOnly == 0 ? toCuS(values.usedCuMs) : kUnknown},
             {"peak_overage_cu_s", toCuS(values.peakDebtCuMs)},
             {"lost_minutes", minutesOf(summary.lost)},
             {"idle_minutes", minutesOf(summary.idle)},
             {"paused_minutes", minutesOf(summary.paused)},
             {"derived", summary.derived},
             {"suspected_pause_spikes", summary.suspectedSpikes}});
        if (values.peaksOnly > 0)
            printMessage(Text::tr("Rows that hold only the peak of every 6 minutes are kept out of the mean."));
        if (canAutoscale(history.capacity().sku))
            printMessage(Text::tr("Percentages are of the base size: Fabric does not report what autoscale adds."));
    });
    return Exit::Done;
}

} // namespace

Subcommand capacitiesCommand() {
    return {"capacities", {}, Text::tr("List the stored capacities."), {capacityOption()}, runCapacities};
}

Subcommand seriesCommand() {
    return {"series", {}, Text::tr("Print a row for each 30-second window."), historyOptions(), runSeries};
}

Subcommand summaryCommand() {
    return {"summary",
            {},
            Text::tr("Print the mean, peak, throttled time and coverage of a range."),
            historyOptions(),
            runSummary};
}

} // namespace headroom
