#pragma once

#include "core/history/history.h"

namespace headroom {

/// Events take some minutes to arrive, and a sync some more.
inline constexpr std::chrono::minutes kStaleAfter{30};

struct AlertRules {
    /// Of any of the three lines.
    double warnPct = 80;
    std::chrono::minutes staleAfter = kStaleAfter;

    bool operator==(const AlertRules&) const = default;
};

/// How a capacity is doing at the end of its history.
struct Health {
    /// The values are a monitoring plugin's exit codes.
    enum class Level : std::uint8_t { Fine, Warning, Throttling, Unknown };

    Level level = Level::Unknown;
    /// A paused or idle capacity reports nothing, and is not stale.
    bool stale = false;
    /// The latest window, while it is current.
    std::optional<SeriesRow> row{};
    QString words{};
};

Health healthOf(const History& history, Instant now, const AlertRules& rules);

struct Alert {
    QString capacityId;
    QString capacity;
    /// The timepoint to look at.
    Timepoint at;
    Health::Level level = Health::Level::Fine;
    QString title{};
    /// The highest line and the top consumer.
    QString facts{};
    /// What the stage does to users.
    QString effect{};

    QString words() const { return (effect + ' ' + facts).trimmed(); }
};

/// Follows one capacity's newest windows, and tells of each episode once: a line reaching the warning level, each
/// stage, the end of throttling, and data that stops coming. What comes back within 10 minutes is the same episode.
/// Windows that are stale when they arrive, and pause spikes, raise nothing.
class AlertWatch {
public:
    /// What has happened since the last call, oldest first.
    std::vector<Alert> update(const History& history, Instant now, const AlertRules& rules);

private:
    Timepoint seenUntil_;
    /// When each last held.
    Timepoint warned_;
    std::array<Timepoint, kStageCount> staged_{};
    std::optional<Timepoint> throttled_;
    bool wasCurrent_ = false;
};

} // namespace headroom
