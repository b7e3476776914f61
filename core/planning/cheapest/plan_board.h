#pragma once

#include "core/planning/cheapest/plan.h"

#include <QFlags>

namespace headroom {

/// What a plan asks of the admin, beyond choosing a size.
enum class Lever : std::uint8_t { Reserve = 1, Overage = 2, OnDemand = 4, Pause = 8, Scale = 16 };
using Levers = QFlags<Lever>;

Levers leversOf(const Plan& plan);

/// Keeps the cheapest plan for each set of levers.
class PlanBoard {
public:
    /// A plan is of interest only below this. It has to beat those with only some of its levers; and one that changes
    /// several things has to beat all that are billed no more strictly.
    double costToBeat(Levers levers) const;
    void offer(const Plan& plan);
    /// The cheapest first.
    std::vector<Plan> plans() const;

private:
    static constexpr std::size_t kKinds = 32;

    double costOfRivals(Levers levers) const;

    std::array<std::optional<Plan>, kKinds> best_{};
};

} // namespace headroom
