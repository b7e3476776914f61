#pragma once

#include "core/planning/cheapest/joint_plan.h"

namespace headroom {

/// All of one capacity's load, or one workspace's, goes to another capacity.
struct LoadMove {
    QString fromId{};
    QString toId{};
    /// Nothing for a merge.
    std::optional<Consumer> workspace{};

    bool operator==(const LoadMove&) const = default;
};

/// Both sides of a move, each planned as cheaply as it can be.
struct MoveOutcome {
    /// What one side's load does on the size that it has now, or its largest if it is scaled each week.
    struct Side {
        Capacity capacity;
        PlanSettings settings;
        PlayedRange played;

        QString sku() const { return capacity.skuAt(settings.schedule.baseCu); }
    };

    LoadMove move;
    JointPlan before;
    JointPlan after;
    /// The capacity that gets the load; then, unless it is merged away, the one that it leaves.
    std::vector<Side> sidesAfter{};

    /// One count of viewers cannot stand for two capacities, so neither goes below F64 from above it.
    static MoveOutcome of(const Accounts& accounts, const LoadMove& move, const PlanRange& planned,
                          double delayTolerancePct, int pixels, const WorkHooks& hooks = {});
};

} // namespace headroom
