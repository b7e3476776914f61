#pragma once

#include "core/history/health.h"

namespace headroom {

/// A change that an admin should hear of.
struct AlertEvent {
    enum class Kind : std::uint8_t { CloseToThrottling, NewStage, ThrottlingEnded, NoNewData };

    Kind kind = Kind::NewStage;
    /// The timepoint to look at.
    Timepoint at;
    /// When it was noticed.
    Health health;
};

/// Follows one capacity's newest windows, and tells of each episode once: a line reaching the warning level, each
/// stage, the end of throttling, and data that stops coming. What comes back within 10 minutes is the same episode.
/// Pause spikes raise nothing, and neither do windows that are stale at the first look, or over a day old later.
class AlertWatch {
public:
    /// All that it knows, so that another run can go on from it.
    struct Memory {
        Timepoint seenUntil;
        /// When each last held.
        Timepoint warned;
        std::array<Timepoint, kStageCount> staged{};
        std::optional<Timepoint> throttled{};
        bool wasCurrent = false;
    };

    AlertWatch() = default;
    explicit AlertWatch(const Memory& memory) : memory_(memory) {}

    const Memory& memory() const { return memory_; }
    /// What has happened since the last call, oldest first.
    std::vector<AlertEvent> update(const History& history, Instant now, const AlertRules& rules);

private:
    void takeRow(const History& history, const SeriesRow& row, const AlertRules& rules,
                 std::vector<AlertEvent>& events);
    /// One that only a State event tells of so far.
    void takeOverload(const Health& health, std::vector<AlertEvent>& events);
    AlertEvent endThrottling(Health health);

    Memory memory_{};
};

/// Whether a capacity is worth a first look: it is recorded, and its data may be current.
bool mayRaiseAlerts(const Capacity& capacity, Instant now, const AlertRules& rules);

} // namespace headroom
