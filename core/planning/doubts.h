#pragma once

#include "core/planning/replay_limits.h"

namespace headroom {

/// Less than a week may miss the weekly peak. An hour less allows for a change of the clocks.
inline constexpr Timepoints kShortestSureRange = 7 * kTimepointsPerDay - 1h;

/// Why advice that rests on a replay may be wrong.
struct Doubts {
    /// What was judged, and how much of it has throttling percentages to replay.
    Timepoints length{};
    Timepoints replayed{};
    /// The share of the running time that could be replayed, where that is too little.
    std::optional<double> sparsePct{};
    ReplayLimits limits{};

    static Doubts of(const History& history, const RangeSummary& recorded, Timepoints replayed);

    bool hasLoadToJudge() const { return replayed > 0s; }
    bool isTooShort() const { return hasLoadToJudge() && length < kShortestSureRange; }
    bool any() const { return isTooShort() || sparsePct || limits.any(); }
    /// False where the true demand may be far higher than the record.
    bool allowSmallerSku(bool rejectsJobsAlready) const { return !limits.hasSuspectedSpike && !rejectsJobsAlready; }
    /// Takes in those of another load that is added to this one.
    void add(const Doubts& other);
};

} // namespace headroom
