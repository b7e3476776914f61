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
/// Windows that are stale when they arrive, and pause spikes, raise nothing.
class AlertWatch {
public:
    /// What has happened since the last call, oldest first.
    std::vector<AlertEvent> update(const History& history, Instant now, const AlertRules& rules);

private:
    void takeRow(const History& history, const SeriesRow& row, const AlertRules& rules,
                 std::vector<AlertEvent>& events);
    AlertEvent endThrottling(Health health);

    Timepoint seenUntil_;
    /// When each last held.
    Timepoint warned_;
    std::array<Timepoint, kStageCount> staged_{};
    std::optional<Timepoint> throttled_;
    bool wasCurrent_ = false;
};

} // namespace headroom
