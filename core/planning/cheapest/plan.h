#pragma once

#include "core/planning/cheapest/plan_player.h"

namespace headroom {

/// Of a month of 730 hours.
struct MonthlyCost {
    /// The reservations that run already, and a new one.
    double reserved = 0;
    double payAsYouGo = 0;
    double pauseBills = 0;
    double overage = 0;
    double onDemand = 0;
    double licences = 0;

    /// Of a week's sizes alone, with `newCu` reserved beside what is paid for.
    static MonthlyCost ofSizes(const WeeklyCu& sizes, const PaidCu& paid, double newCu, const Prices& prices);

    double beyondSizes() const { return pauseBills + overage + onDemand + licences; }
    double total() const { return reserved + payAsYouGo + beyondSizes(); }
};

/// The whole CU to reserve beyond `paidCu`: those that run for so much of the week that the discount pays for the rest.
double cuWorthReserving(const WeeklyCu& sizes, double paidCu, const Prices& prices);

/// Something that can be bought and set up, and that carries a load.
struct Plan {
    PlanSettings settings{};
    double newReservedCu = 0;
    /// The on-demand categories to switch on, and the codes of their workloads.
    std::vector<std::string_view> categories{};
    std::vector<std::string> workloads{};
    PlanOutcome outcome{};
    MonthlyCost cost{};

    /// 0 for F0, on which all work is billed on demand.
    double baseCu() const { return settings.schedule.baseCu; }
    bool isReserved() const { return cost.reserved > 0; }
    /// A quarter above the most that the replay needed, in whole CU-hours as Fabric takes it.
    double overageLimitCuMs() const;
};

} // namespace headroom
