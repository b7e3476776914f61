#pragma once

#include "core/history/capacity_state.h"
#include "core/history/causes.h"
#include "core/planning/recovery.h"

namespace headroom {

/// The ways out of the throttling at one timepoint.
struct WaysOut {
    LoadForecast forecast;
    std::vector<RecoveryOption> options;
    /// The usual load, where the history has one.
    LoadForecast::NewWork work = LoadForecast::NewWork::None;

    /// Nothing where the data does not tell what lies ahead, or no line is over 100%.
    static std::optional<WaysOut> at(const History& history, Timepoint timepoint, const Prices& prices,
                                     const std::stop_token& stop);
    static std::optional<WaysOut> atEnd(const History& history, const Prices& prices, const std::stop_token& stop) {
        return at(history, history.capacity().span.last(), prices, stop);
    }
    /// If nothing is done. Infinite if waiting does not end it, and unknown under surge protection.
    double minutesToEnd() const { return options.front().with(work).minutesUntilFree(); }
};

/// Throttling that a history ends in, with all that is known of it.
struct Outage {
    Capacity capacity;
    CapacityState state;
    /// Both are missing where only a State event tells of it.
    std::optional<Causes> causes{};
    std::optional<WaysOut> ways{};

    /// `state` needs action.
    static Outage of(const History& history, const CapacityState& state, const Prices& prices, bool withUsers,
                     const std::stop_token& stop = {});
};

} // namespace headroom
