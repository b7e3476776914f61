#pragma once

#include "core/history/range_summary.h"

namespace headroom {

/// What a replay of a range cannot see.
struct ReplayLimits {
    /// Work that was rejected in this time is missing from the load.
    Timepoints rejecting{};
    /// The debt that the history opens with, if it reaches into the range, and the SKU that it was run up on.
    double openingDebtCuMs = 0;
    QString openingSku{};
    Timepoints lostBesideOverload{};
    bool hasSuspectedSpike = false;
    bool hasPeaksOnly = false;
    bool lacksLines = false;
    bool isDerived = false;

    bool any() const {
        return rejecting > 0s || openingDebtCuMs > 0 || lostBesideOverload > 0s || hasSuspectedSpike || hasPeaksOnly ||
               lacksLines || isDerived;
    }
};

ReplayLimits replayLimitsOf(const History& history, const RangeSummary& recorded);

} // namespace headroom
