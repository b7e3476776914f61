#include "ui/state/capacity_states.h"

#include "core/settings/settings.h"

namespace headroom {

CapacityStates::CapacityStates(StoreReader& reader) : read_(reader, LatestRead::Overtaken::Delivered) {
    ageing_.setTimerType(Qt::VeryCoarseTimer);
    connect(&ageing_, &QTimer::timeout, this, [this] { update(policy_); });
}

const CapacityState* CapacityStates::of(const QString& capacityId) const {
    const auto found = byId_.find(capacityId);
    return found != byId_.end() ? &found->second : nullptr;
}

void CapacityStates::followSpikeLimit(double limitPct) {
    if (!byId_.empty() && limitPct != policy_.limitPct)
        update({.limitPct = limitPct});
}

void CapacityStates::update(SpikePolicy policy) {
    policy_ = policy;
    ageing_.start(1min);
    read_.request(
        [policy, rules = settings::alerts().rules](Reading& reading, const std::stop_token&) {
            std::map<QString, CapacityState> states;
            for (const Capacity& capacity : reading.capacities())
                states[capacity.id] = stateOf(reading.history(capacity.key, policy), currentInstant(), rules);
            return states;
        },
        [this](std::map<QString, CapacityState> states) {
            byId_ = std::move(states);
            emit changed();
        });
}

} // namespace headroom
