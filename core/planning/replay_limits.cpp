#include "core/planning/replay_limits.h"

#include "core/planning/demand.h"

namespace headroom {
namespace {

/// The debt that the history opens with, if it has not been paid off before a timepoint.
double openingDebtReaching(const History& history, Timepoint at) {
    const Timepoint start = history.capacity().span.start;
    const Aggregate earlier = history.aggregate({start, at});
    const bool isPaidOff = earlier.overageCuS.debt.low == 0 || earlier.linePct[kDelayLine].low <= 100 ||
                           history.lifecycle().pauseFrom(start) < at;
    return isPaidOff ? 0 : DemandReader(history, start).recordedDebtCuMs();
}

/// The lost time that borders on an overload, in gaps that are long enough to hide a burst of queries.
Timepoints lostBesideOverload(const History& history, TimeRange range) {
    const std::span<const StageRun> runs = history.lifecycle().stagesIn(range);
    std::vector<Gap> gaps;
    for (std::size_t i = 1; i < runs.size(); ++i) {
        const TimeRange gap{runs[i - 1].range.end, runs[i].range.start};
        if (gap.length() >= kShortestInteractiveSpan && std::max(runs[i - 1].stage, runs[i].stage) > Stage::None)
            history.explainGap({gap, history.gapKindAt(gap.start)}, gaps);
    }
    Timepoints lost{};
    for (const Gap& gap : gaps) {
        if (gap.kind == GapKind::Lost)
            lost += gap.range.length();
    }
    return lost;
}

} // namespace

ReplayLimits replayLimitsOf(const History& history, const RangeSummary& recorded) {
    const Aggregate& values = recorded.values;
    const Capacity& capacity = history.capacity();
    return {.rejecting = values.timeThrottled() - values.timeIn(Stage::InteractiveDelay),
            .openingDebtCuMs = openingDebtReaching(history, recorded.range.start),
            .openingSku = capacity.skuAt(history.lifecycle().sizeAt(capacity.span.start, capacity.baseCu)),
            .lostBesideOverload = lostBesideOverload(history, recorded.range),
            .hasSuspectedSpike = recorded.suspectedSpikes > 0,
            .hasPeaksOnly = values.peaksOnly > 0,
            .lacksLines = values.averaged > 0 && !isKnown(values.linePct[kDelayLine].high),
            .isDerived = recorded.derived};
}

} // namespace headroom
