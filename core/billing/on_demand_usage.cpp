#include "core/billing/on_demand_usage.h"

#include <map>
#include <utility>

namespace headroom {
namespace {

/// One category's usage in a period. Snapshots cover the 24 hours before them, so only those a day apart are added.
double usageBySnapshotsCuMs(std::span<const OnDemandSnapshot> snapshots, TimeRange period) {
    constexpr Timepoints kMostOverlap = 2min;
    double cuMs = 0;
    const auto add = [&](TimeRange time, double usedCuMs) {
        cuMs += usedCuMs * time.within(period).length().count() / time.length().count();
    };

    Timepoint toldUntil = period.start;
    double lastSumCuMs = kUnknown;
    const auto addUpTo = [&](const OnDemandSnapshot& snapshot) {
        const Timepoint end = timepointOf(snapshot.at);
        const Timepoints untold = std::min(end - toldUntil, kTimepointsPerDay);
        const double evenCuMs = snapshot.usedCuMs * untold.count() / kTimepointsPerDay.count();
        // A sum rises only by new usage.
        const double riseCuMs = knownOr(snapshot.usedCuMs - std::exchange(lastSumCuMs, snapshot.usedCuMs), 0);
        if (untold > 0s)
            add({end - untold, end}, std::max(evenCuMs, riseCuMs));
        toldUntil = std::max(toldUntil, end);
    };
    for (std::size_t i = 0; i < snapshots.size(); ++i) {
        const Timepoint dayAfter = toldUntil + kTimepointsPerDay;
        const bool endsDay = timepointOf(snapshots[i].at) + kMostOverlap >= dayAfter;
        const bool isLastBeforeGap = i + 1 == snapshots.size() || snapshots[i + 1].at > dayAfter + 1h;
        if (endsDay || isLastBeforeGap)
            addUpTo(snapshots[i]);
    }
    return cuMs;
}

OnDemandUsage usageBySnapshots(const History& history, TimeRange period) {
    std::map<std::string, std::vector<OnDemandSnapshot>> byCategory;
    for (OnDemandSnapshot& snapshot : history.onDemandSnapshots().in({period.start, period.end + kTimepointsPerDay}))
        byCategory[snapshot.category].push_back(std::move(snapshot));
    OnDemandUsage usage;
    for (const auto& [category, snapshots] : byCategory)
        usage.add(usageBySnapshotsCuMs(snapshots, period), onDemandMultipleOf(category));
    return usage;
}

} // namespace

void forEachOnDemandCharge(const History& history, TimeRange period,
                           const std::function<void(const Charge&, double)>& visit) {
    std::map<std::pair<NameNumber, NameNumber>, double> multiples;
    history.charges().forEachOnDemand(period, [&](const Charge& charge, NameNumber category) {
        if (!isBillable(charge.kind))
            return;
        const auto [known, isNew] = multiples.try_emplace({category, charge.operation});
        if (isNew)
            known->second = onDemandMultipleOf(history.names()->text(NameKind::Code, category),
                                               history.names()->text(NameKind::Operation, charge.operation));
        visit(charge, known->second);
    });
}

void OnDemandUsage::add(double usedCuMs, double multiple) {
    cuMs += usedCuMs;
    pricedCuMs += pricedCuMsOf(usedCuMs, multiple);
    if (!isKnown(multiple))
        unknownMultipleCuMs += usedCuMs;
}

OnDemandUsage OnDemandUsage::of(const History& history, TimeRange period) {
    // The estimate is rough at the ends of a period, so it counts only where operations are clearly missing.
    constexpr double kLeastPlausibleShare = 0.8;
    OnDemandUsage usage;
    forEachOnDemandCharge(history, period,
                          [&](const Charge& charge, double multiple) { usage.add(charge.costCuMs, multiple); });
    const OnDemandUsage told = usageBySnapshots(history, period);
    if (usage.cuMs >= kLeastPlausibleShare * told.cuMs)
        return usage;
    usage.estimatedCuMs = told.cuMs - usage.cuMs;
    const double missingShare = usage.estimatedCuMs / told.cuMs;
    usage.cuMs = told.cuMs;
    usage.pricedCuMs += missingShare * told.pricedCuMs;
    usage.unknownMultipleCuMs += missingShare * told.unknownMultipleCuMs;
    return usage;
}

} // namespace headroom
