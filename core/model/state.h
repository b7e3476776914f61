#pragma once

#include "core/model/timepoint.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace headroom {

/// A State event. The lists of states and reasons are open, so both are kept as text.
struct StateChange {
    Instant at;
    std::string state;
    std::string reason;
};

enum class Overload : std::uint8_t { Unknown, None, Unspecified, Delay, InteractiveRejection, AllRejected, SurgeOnly };

/// What a State event means for the windows from `since` on.
struct Condition {
    Timepoint since;
    Overload overload = Overload::Unknown;
    bool surgeProtection = false;
    bool paused = false;
    /// Whether the event itself says that a pause has ended.
    bool resumed = false;
    bool deleted = false;

    bool overloaded() const { return overload > Overload::None; }
};

/// Any other state is read neither as throttling nor as healthy.
bool isKnownState(std::string_view state);
Condition conditionOf(const StateChange& change);

/// The conditions of one capacity in time order.
class StateLog {
public:
    /// Changes of the same timepoint must be added in their order.
    void add(const Condition& condition);

    /// The condition that holds in a window; `Overload::Unknown` before the first event.
    Condition at(Timepoint timepoint) const;
    std::span<const Condition> within(TimeRange range) const;

private:
    std::vector<Condition> conditions_;
};

} // namespace headroom
