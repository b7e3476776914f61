#include "core/planning/doubts.h"

namespace headroom {

Doubts Doubts::of(const History& history, const RangeSummary& recorded, ReplayedTime time) {
    const Timepoints replayed = time.withLines;
    constexpr double kLeastSureCoveragePct = 90;
    Doubts doubts{.length = recorded.range.length(), .replayed = replayed, .limits = replayLimitsOf(history, recorded)};
    const Timepoints running = recorded.range.length() - recorded.paused - Timepoints(recorded.pauseSpikes);
    const double coveragePct = percentOf((replayed + recorded.idle).count(), running.count());
    if (doubts.hasLoadToJudge() && coveragePct < kLeastSureCoveragePct)
        doubts.sparsePct = coveragePct;
    if (doubts.hasLoadToJudge() && time.withOnlyUsage >= kShortestInteractiveSpan)
        doubts.withOnlyUsage = time.withOnlyUsage;
    return doubts;
}

void Doubts::add(const Doubts& other) {
    replayed = std::min(replayed, other.replayed);
    if (other.sparsePct)
        sparsePct = std::min(*other.sparsePct, sparsePct.value_or(100));
    withOnlyUsage += other.withOnlyUsage;
    limits.rejecting += other.limits.rejecting;
    limits.lostBesideOverload += other.limits.lostBesideOverload;
    for (const auto flag : {&ReplayLimits::hasSuspectedSpike, &ReplayLimits::hasPeaksOnly, &ReplayLimits::lacksLines,
                            &ReplayLimits::isDerived})
        limits.*flag = limits.*flag || other.limits.*flag;
    if (other.limits.openingDebtCuMs > limits.openingDebtCuMs) {
        limits.openingDebtCuMs = other.limits.openingDebtCuMs;
        limits.openingSku = other.limits.openingSku;
    }
}

} // namespace headroom
