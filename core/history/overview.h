#pragma once

#include "core/history/capacity_state.h"
#include "core/history/causes.h"

namespace headroom {

/// One of the equal parts of a range.
struct StripPoint {
    float meanPct = kUnknownFloat;
    float peakPct = kUnknownFloat;
    bool isThrottled = false;
};

/// One capacity now, and in a range.
struct CapacityOverview {
    Capacity capacity;
    CapacityState state{};
    Aggregate values{};
    std::vector<StripPoint> strip{};
    /// All of its history's, oldest first.
    std::vector<Incident> incidents{};

    /// What is throttled now comes first, and then what was throttled worst in the range.
    bool isWorseThan(const CapacityOverview& other) const;
};

struct OverviewRequest {
    TimeRange range;
    Instant now;
    AlertRules rules{};
};

/// The worst first, and simulations after all that are recorded.
std::vector<CapacityOverview> overviewsOf(std::span<const Capacity> capacities, const HistorySource& historyOf,
                                          const OverviewRequest& request, const std::stop_token& stop = {});

/// Those that speak for the store: the recorded ones or, where there are none, the simulations.
std::span<const CapacityOverview> leadingOverviews(std::span<const CapacityOverview> overviews);

/// An incident among those of several capacities.
struct PlacedIncident {
    Capacity capacity;
    IncidentFacts facts;
    /// They take longer to find, and so may be missing yet.
    std::optional<Causes> causes{};
};

/// To those of `to` that are the same incidents.
void copyCauses(std::span<const PlacedIncident> from, std::span<PlacedIncident> to);

/// Looks for the leading cause of each.
void findCauses(std::span<PlacedIncident> incidents, const HistorySource& historyOf, const std::stop_token& stop = {});

} // namespace headroom
