#pragma once

#include "core/planning/demand.h"
#include "core/planning/replay_limits.h"

namespace headroom {

/// Less than a week may miss the weekly peak. An hour less allows for a change of the clocks.
inline constexpr Timepoints kShortestSureRange = 7 * kTimepointsPerDay - 1h;

/// How much of the recorded time has throttling percentages, and how much lacks them.
struct ReplayedTime {
    Timepoints withLines{};
    Timepoints withOnlyUsage{};

    void add(const Demand& demand) {
        withLines += Timepoints(demand.isReplayable() ? 1 : 0);
        withOnlyUsage += Timepoints(demand.hasOnlyUsage() ? 1 : 0);
    }
};

/// Why advice that rests on a replay may be wrong.
struct Doubts {
    /// What was judged, and how much of it has throttling percentages to replay.
    Timepoints length{};
    Timepoints replayed{};
    /// The share of the running time that could be replayed, where that is too little.
    std::optional<double> sparsePct{};
    /// The time beside that which is judged by its usage alone, where that could hide a burst of queries.
    Timepoints withOnlyUsage{};
    ReplayLimits limits{};

    static Doubts of(const History& history, const RangeSummary& recorded, ReplayedTime time);

    bool hasLoadToJudge() const { return replayed > 0s; }
    bool isTooShort() const { return hasLoadToJudge() && length < kShortestSureRange; }
    bool any() const { return isTooShort() || sparsePct || withOnlyUsage > 0s || limits.any(); }
    /// False where the true demand may be far higher than the record.
    bool allowSmallerSku(bool rejectsJobsAlready) const { return !limits.hasSuspectedSpike && !rejectsJobsAlready; }
    /// Takes in those of another load that is added to this one.
    void add(const Doubts& other);
};

} // namespace headroom
