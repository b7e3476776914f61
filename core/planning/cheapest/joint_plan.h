#pragma once

#include "core/planning/cheapest/plan_advice.h"
#include "core/planning/growth/growth_forecast.h"

namespace headroom {

/// The cheapest way to carry several loads whose capacities share reservations.
struct JointPlan {
    struct Part {
        /// Without its load, which takes megabytes.
        PlanAdvice advice;
        /// Nothing where it stays as it is today.
        std::optional<Plan> plan;
        /// As planned, with its share of the reservations.
        double monthlyCost = 0;
        std::optional<GrowthForecast> forecast{};
    };

    /// What to reserve in one region.
    struct Purchase {
        /// Empty where it is not known.
        QString region;
        Prices prices;
        double cu = 0;
    };

    /// Of one currency, a month.
    struct Total {
        QString currency;
        double today = 0;
        double planned = 0;
    };

    TimeRange range{};
    std::vector<Part> parts{};
    std::vector<Purchase> purchases{};
    std::vector<Total> totals{};
    /// The reservations that run, as far as other capacities leave them.
    std::vector<Reservation> reservations{};
    /// Those that are no F SKU, and those with nothing to judge.
    std::vector<Capacity> notFabricSkus{};
    std::vector<Capacity> withoutLoad{};
};

/// One of the loads: a capacity's, with what joins or leaves it.
struct JointMember {
    Capacity capacity;
    LoadChange change{};
    bool mayMoveOnDemand = true;
    /// In place of the common one.
    std::optional<TimeRange> range{};

    QStringList capacityIds() const { return change.capacityIdsWith(capacity.id); }
};

/// Plans each in turn, with the reservations that the others leave. What to reserve goes by the sum of their weeks.
JointPlan jointPlanOf(const Accounts& accounts, std::span<const JointMember> members, TimeRange range,
                      const SizingTerms& terms, const WorkHooks& hooks = {});
/// The same for capacities as they are, with their forecasts, apart from those that it cannot plan.
JointPlan jointPlanOf(const Accounts& accounts, std::span<const Capacity> capacities, const PlanRange& range,
                      const SizingTerms& terms, const WorkHooks& hooks = {});

} // namespace headroom
