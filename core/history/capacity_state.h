#pragma once

#include "core/history/health.h"
#include "core/history/incident_analysis.h"

namespace headroom {

/// How a capacity is doing now, and whether that needs its admin.
struct CapacityState {
    /// From the calmest.
    enum class Urgency : std::uint8_t {
        /// Paused, idle or deleted.
        AtRest,
        Fine,
        /// Its data does not tell.
        Unknown,
        Warning,
        /// It was throttled when its data ended, less than a day ago.
        MayBeThrottled,
        Throttled,
    };

    Urgency urgency = Urgency::Unknown;
    /// Without the top consumer.
    Health health{};
    /// The incident that its history ends in, however long ago.
    std::optional<IncidentFacts> openIncident{};
    /// The latest that is known.
    Stage stage = Stage::Unknown;

    bool needsAction() const { return urgency >= Urgency::MayBeThrottled; }
    /// Only if it needs action.
    Timepoint throttledSince() const;
};

CapacityState stateOf(const History& history, Instant now, const AlertRules& rules);

} // namespace headroom
