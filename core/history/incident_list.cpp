#include "core/history/incident_list.h"

namespace headroom {

IncidentList latestIncidentsOf(std::span<const CapacityOverview> overviews, const RangeOfCapacity& rangeOf,
                               std::size_t most, const HistorySource& historyOf) {
    struct Found {
        const Capacity* capacity;
        const Incident* incident;
    };
    std::vector<Found> all;
    for (const CapacityOverview& overview : overviews) {
        const TimeRange range = rangeOf(overview.capacity);
        for (const Incident& incident : overview.incidents) {
            if (incident.range.overlaps(range))
                all.push_back({.capacity = &overview.capacity, .incident = &incident});
        }
    }
    std::ranges::stable_sort(all, std::greater(), [](const Found& found) { return found.incident->range.end; });
    IncidentList list{.count = std::ssize(all)};
    for (const auto& [capacity, incident] : std::span(all).first(std::min(most, all.size())))
        list.listed.push_back({.capacity = *capacity, .facts = describeIncident(historyOf(*capacity), *incident)});
    return list;
}

} // namespace headroom
