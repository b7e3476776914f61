#include "core/history/capacity_state.h"

#include "core/model/calendar.h"

namespace headroom {
namespace {

using Urgency = CapacityState::Urgency;

Urgency urgencyOf(const Health& health, bool hasOpenIncident) {
    const bool isRecent = health.age <= kTimepointsPerDay;
    switch (health.level) {
    case Health::Level::Throttling: return Urgency::Throttled;
    case Health::Level::Warning: return Urgency::Warning;
    case Health::Level::Unknown:
        return hasOpenIncident && health.isStale() && isRecent ? Urgency::MayBeThrottled : Urgency::Unknown;
    case Health::Level::Fine: break;
    }
    // An idle capacity reports nothing, but neither does one whose data has stopped coming.
    if (health.situation == Health::Situation::Idle && !isRecent)
        return Urgency::Unknown;
    return health.row ? Urgency::Fine : Urgency::AtRest;
}

} // namespace

Timepoint CapacityState::throttledSince() const {
    return openIncident ? openIncident->incident.range.start : health.row.value().window.start;
}

CapacityState stateOf(const History& history, Instant now, const AlertRules& rules) {
    CapacityState state{.health = briefHealthOf(history, presentOf(history.capacity(), now), rules),
                        .openIncident = openIncidentOf(history)};
    state.urgency = urgencyOf(state.health, state.openIncident.has_value());
    if (state.health.row)
        state.stage = state.health.row->stage;
    else if (state.openIncident)
        state.stage = history.lifecycle().throttled.back().stage;
    return state;
}

} // namespace headroom
