#pragma once

#include "core/history/consumer.h"
#include "core/model/progress.h"
#include "core/planning/cheapest/plan.h"
#include "core/planning/cheapest/plan_range.h"

namespace headroom {

/// A workspace on one capacity.
struct PlacedWorkspace {
    QString capacityId;
    Consumer workspace;

    bool operator==(const PlacedWorkspace&) const = default;
};

/// Load that joins a capacity's own, or leaves it.
struct LoadChange {
    /// Of the capacities that are merged into it.
    QStringList mergedIds{};
    std::vector<PlacedWorkspace> movedIn{};
    std::vector<Consumer> movedOut{};

    bool isEmpty() const { return mergedIds.isEmpty() && movedIn.empty() && movedOut.empty(); }
    /// Of the capacity that it is made to, and of those that are merged into it.
    QStringList capacityIdsWith(const QString& ownId) const { return QStringList{ownId} + mergedIds; }
    /// Those, and the capacities that workspaces come from.
    QStringList sourceIdsWith(const QString& ownId) const;
    bool operator==(const LoadChange&) const = default;
};

/// How a capacity is run now, as far as a range shows it.
struct Today {
    /// As it is billed.
    Prices prices{};
    WeeklyCu sizes{};
    /// Beyond its sizes, and without licences.
    MonthlyCost bills{};
    /// A month of what is billed on demand, times its multiples.
    double onDemandPricedCuMs = 0;
    /// As recorded, unless its size or load has changed since.
    PlanOutcome outcome{};
    /// As a habit.
    bool pauses = false;
    /// Whether its size goes up and down, and is not the latest throughout.
    bool scales = false;
};

/// A load to plan for, with all that is known of it. It holds no reference to the store.
struct PlanSubject {
    Capacity capacity;
    LoadChange change{};
    /// Of F SKUs.
    Prices prices{};
    /// Without pauses.
    std::shared_ptr<const LoadSeries> load{};
    std::vector<ClockHour> hours{};
    /// Of the capacity's own timepoints.
    RangeSummary recorded{};
    Doubts doubts{};
    /// With the capacities that are merged into it.
    Today today{};
    /// Of the capacities that it is now on. Below F64, their viewers have licences already.
    double largestCu = 0;
    /// See `Doubts::allowSmallerSku`.
    bool mayShrink = true;
    bool mayMoveOnDemand = true;
    bool spansRegions = false;
    /// The highest of the capacities that the load comes from; see `lastWeeksRisePct`.
    std::optional<double> risePct{};
    /// The share of the load on a moved workspace's capacity that no operation explains, and that stays there.
    double unexplainedPct = 0;

    /// Throws if the loads have no time in common, or a workspace has no operations in it.
    static PlanSubject of(const Accounts& accounts, const Capacity& capacity, TimeRange range,
                          const LoadChange& change = {}, const WorkHooks& hooks = {});

    QStringList capacityIds() const { return change.capacityIdsWith(capacity.id); }
};

} // namespace headroom
