#pragma once

#include "core/history/overview.h"

namespace headroom {

/// The latest incidents of several capacities.
struct IncidentList {
    /// The latest first.
    std::vector<PlacedIncident> listed{};
    /// With those that are not listed.
    std::int64_t count = 0;
};

/// Gives for each capacity the time whose incidents are wanted.
using RangeOfCapacity = std::function<TimeRange(const Capacity&)>;

IncidentList latestIncidentsOf(std::span<const CapacityOverview> overviews, const RangeOfCapacity& rangeOf,
                               std::size_t most, const HistorySource& historyOf);

} // namespace headroom
