#include "core/history/overview.h"

#include "core/history/each_history.h"
#include "core/history/frame.h"

#include <ranges>

namespace headroom {
namespace {

constexpr int kStripPoints = 120;

std::vector<StripPoint> stripOf(const History& history, TimeRange range) {
    std::vector<StripPoint> strip(kStripPoints);
    if (range.empty())
        return strip;
    const auto pointsOf = [&](TimeRange part) {
        const auto placeOf = [&](Timepoint at) { return 1.0 * (at - range.start) / range.length() * kStripPoints; };
        const auto first = static_cast<std::size_t>(placeOf(part.start));
        const auto end = static_cast<std::size_t>(std::ceil(placeOf(part.end)));
        return std::span(strip).subspan(first, std::min(end, strip.size()) - first);
    };
    for (const Column& column : columnsOf(history, range, kStripPoints)) {
        for (StripPoint& point : pointsOf(column.range)) {
            point.meanPct = static_cast<float>(column.values.meanPct());
            point.peakPct = static_cast<float>(column.values.peakPct);
        }
    }
    for (const StageRun& run : history.lifecycle().stagesIn(range)) {
        if (!isThrottled(run.stage))
            continue;
        for (StripPoint& point : pointsOf(run.range.within(range)))
            point.isThrottled = true;
    }
    return strip;
}

auto severityOf(const CapacityOverview& overview) {
    const Aggregate& values = overview.values;
    const CapacityState& state = overview.state;
    const Stage worst = values.timeThrottled() > 0s ? values.worstStage() : Stage::Unknown;
    return std::tuple(!overview.capacity.simulated, std::max(state.urgency, CapacityState::Urgency::Unknown),
                      state.needsAction() ? state.stage : Stage::Unknown, worst, values.timeThrottled(),
                      knownOr(values.meanPct(), -1));
}

} // namespace

bool CapacityOverview::isWorseThan(const CapacityOverview& other) const {
    return severityOf(*this) > severityOf(other);
}

std::vector<CapacityOverview> overviewsOf(std::span<const Capacity> capacities, const HistorySource& historyOf,
                                          const OverviewRequest& request, const std::stop_token& stop) {
    std::vector<CapacityOverview> overviews;
    for (const Capacity& capacity : capacities) {
        throwIfStopped(stop);
        const History& history = historyOf(capacity);
        overviews.push_back({.capacity = capacity,
                             .state = stateOf(history, request.now, request.rules),
                             .values = history.aggregate(request.range),
                             .strip = stripOf(history, request.range),
                             .incidents = incidentsIn(history.lifecycle().throttled, kPlausibleTime)});
    }
    std::ranges::stable_sort(overviews, &CapacityOverview::isWorseThan);
    return overviews;
}

std::span<const CapacityOverview> leadingOverviews(std::span<const CapacityOverview> overviews) {
    const auto simulated = std::ranges::find_if(overviews, &Capacity::simulated, &CapacityOverview::capacity);
    return simulated == overviews.begin() ? overviews : std::span(overviews.begin(), simulated);
}

void copyCauses(std::span<const PlacedIncident> from, std::span<PlacedIncident> to) {
    const auto keyOf = [](const PlacedIncident& each) {
        return std::pair(each.capacity.id, each.facts.incident.range.start);
    };
    std::map<std::pair<QString, Timepoint>, const Causes*> known;
    for (const PlacedIncident& incident : from) {
        if (incident.causes)
            known[keyOf(incident)] = &*incident.causes;
    }
    for (PlacedIncident& incident : to) {
        if (const auto same = known.find(keyOf(incident)); same != known.end())
            incident.causes = *same->second;
    }
}

void findCauses(std::span<PlacedIncident> incidents, const HistorySource& historyOf, const std::stop_token& stop) {
    std::map<CapacityKey, std::map<Timepoint, PlacedIncident*>> byCapacity;
    for (PlacedIncident& incident : incidents)
        byCapacity[incident.capacity.key][incident.facts.incident.range.start] = &incident;
    std::vector<Capacity> capacities;
    capacities.reserve(byCapacity.size());
    for (const auto& [key, byStart] : byCapacity)
        capacities.push_back(byStart.begin()->second->capacity);
    const auto findThoseOf = [&](std::size_t place, const History& history) {
        const auto placed = byCapacity.at(capacities[place].key) | std::views::values;
        const std::vector<IncidentFacts> facts(std::from_range, placed | std::views::transform(&PlacedIncident::facts));
        std::vector<Causes> causes = leadingCauses(history, facts, stop);
        for (auto&& [incident, found] : std::views::zip(placed, causes))
            incident->causes = std::move(found);
    };
    forEachHistory(capacities, historyOf, findThoseOf, {.stop = stop});
}

} // namespace headroom
