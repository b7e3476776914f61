#pragma once

#include "core/history/consumer.h"
#include "core/planning/cheapest/plan_player.h"

namespace headroom {

/// An overload that does not come back each week or month.
struct OneOff {
    TimeRange range;
    /// The item or workload that made most of it, if one did.
    std::optional<Consumer> cause{};
    /// What that used beyond the usual; else what all did.
    double excessCuMs = 0;
};

/// A few one-offs that decide the size.
struct OneOffs {
    std::vector<OneOff> all;
    /// The smallest size that carries the load with no other change, with them and without.
    double withCu = 0;
    double withoutCu = 0;
    /// With calm days in place of theirs.
    LoadSeries loadWithout;
};

/// `player` has the history's own load.
std::optional<OneOffs> oneOffsDecidingSize(const History& history, const PlanPlayer& player, const SizingTerms& terms,
                                           double smallestCu, const std::stop_token& stop);

} // namespace headroom
