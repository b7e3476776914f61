#pragma once

#include "core/model/progress.h"
#include "core/planning/cheapest/plan.h"

namespace headroom {

struct SearchTerms {
    Prices prices{};
    SizingTerms sizing{};
    PaidCu paid{};
    /// Of plans that cost the same, the one on this size is kept.
    double currentCu = 0;
    double smallestCu = 0;
    /// What is billed on demand already, a month. It stays so in every plan.
    double onDemandCost = 0;
    bool mayMoveOnDemand = true;
};

/// The cheapest plan of each kind, the cheapest first. A kind is which of these it uses: a new reservation, capacity
/// overage, on-demand billing, pauses, scaling. One that costs no less than a simpler one is left out.
std::vector<Plan> searchPlans(const LoadSeries& load, std::span<const ClockHour> hours, const SearchTerms& terms,
                              const WorkHooks& hooks = {});

/// The smallest size that carries a load with no other change; nothing if none does.
std::optional<double> smallestFittingCu(const PlanPlayer& player, const SizingTerms& terms);

} // namespace headroom
