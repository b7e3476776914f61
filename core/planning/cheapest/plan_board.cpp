#include "core/planning/cheapest/plan_board.h"

#include <bit>

namespace headroom {

Levers leversOf(const Plan& plan) {
    const Schedule& schedule = plan.settings.schedule;
    Levers levers;
    levers.setFlag(Lever::Reserve, plan.newReservedCu > 0);
    levers.setFlag(Lever::Overage, plan.settings.paidOverage);
    levers.setFlag(Lever::OnDemand, !plan.workloads.empty());
    levers.setFlag(Lever::Pause, schedule.paused.any());
    levers.setFlag(Lever::Scale, schedule.raised.days.any());
    return levers;
}

double PlanBoard::costOfRivals(Levers levers) const {
    // More to set up has to save at least this.
    constexpr double kLeastSavingShare = 0.001;
    const Levers changes = Levers(levers).setFlag(Lever::Reserve, false);
    const bool isCombined = std::popcount(static_cast<unsigned>(changes.toInt())) > 1;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t kind = 0; kind < kKinds; ++kind) {
        const std::optional<Plan>& rival = best_[kind];
        const auto its = Levers::fromInt(static_cast<Levers::Int>(kind));
        if (!rival || its == levers)
            continue;
        if ((its & levers) == its)
            least = std::min(least, rival->cost.total() * (1 - kLeastSavingShare));
        else if (isCombined && (levers.testFlag(Lever::Reserve) || !its.testFlag(Lever::Reserve)))
            least = std::min(least, rival->cost.total() * (1 + kLeastSavingShare));
    }
    return least;
}

double PlanBoard::costToBeat(Levers levers) const {
    constexpr double kHalfCent = 0.005;
    const std::optional<Plan>& same = best_.at(static_cast<std::size_t>(levers.toInt()));
    return same ? std::min(same->cost.total() - kHalfCent, costOfRivals(levers)) : costOfRivals(levers);
}

void PlanBoard::offer(const Plan& plan) {
    const Levers levers = leversOf(plan);
    if (plan.cost.total() < costToBeat(levers))
        best_.at(static_cast<std::size_t>(levers.toInt())) = plan;
}

std::vector<Plan> PlanBoard::plans() const {
    std::vector<Plan> kept;
    for (const std::optional<Plan>& plan : best_) {
        if (plan && plan->cost.total() < costOfRivals(leversOf(*plan)))
            kept.push_back(*plan);
    }
    std::ranges::stable_sort(kept, {}, [](const Plan& plan) { return roundedToCents(plan.cost.total()); });
    return kept;
}

} // namespace headroom
