#pragma once

#include "core/history/consumers.h"

namespace headroom {

/// Events take some minutes to arrive, and a sync some more.
inline constexpr std::chrono::minutes kStaleAfter{30};

struct AlertRules {
    /// Of any of the three lines.
    double warnPct = 80;
    std::chrono::minutes staleAfter = kStaleAfter;

    bool operator==(const AlertRules&) const = default;
};

/// The item, or else the workload, with the most load in a timepoint.
struct TopConsumer {
    Consumer consumer;
    double sharePct = 0;
};

/// How a capacity is doing at the end of its history.
struct Health {
    /// The values are a monitoring plugin's exit codes.
    enum class Level : std::uint8_t { Fine, Warning, Throttling, Unknown };

    enum class Situation : std::uint8_t {
        /// Its last window is fresh.
        Current,
        /// A State event that is newer than the windows says so.
        ToldOverloaded,
        Paused,
        /// Its last window is fresh, and may be a pause or a very large job.
        MaybePaused,
        Idle,
        IdleSinceResume,
        Deleted,
        NoWindows,
        InTheFuture,
        /// A paused or idle capacity reports nothing, and is not stale.
        Stale,
    };

    Situation situation = Situation::NoWindows;
    Level level = Level::Unknown;
    /// Since the end of the last window.
    Timepoints age{};
    /// While it is current or told to be overloaded.
    std::optional<SeriesRow> row{};
    /// Only where something is wrong.
    std::optional<TopConsumer> topConsumer{};

    bool isStale() const { return situation == Situation::Stale; }
    /// A monitoring system should hear of throttling first, and of what is unknown before what is fine.
    bool isLessUrgentThan(const Health& other) const;
};

/// Whether its data is late by no more than any source's may be. A simulation is current at its end.
bool isCurrent(const Capacity& capacity, Instant now, const AlertRules& rules = {});

/// The age at which a capacity's data is stale. The Metrics app's is late by nature, and is allowed that on top.
std::chrono::minutes staleAfterFor(const History& history, const AlertRules& rules);

Health healthOf(const History& history, Instant now, const AlertRules& rules);
/// Without the top consumer, which takes far longer to find.
Health briefHealthOf(const History& history, Instant now, const AlertRules& rules);

/// How a capacity was doing in a window that is not a pause spike.
Health healthIn(const History& history, const SeriesRow& row, const AlertRules& rules);

std::size_t highestLineOf(const Window& window);
bool reachesWarning(const Window& window, const AlertRules& rules);
std::optional<TopConsumer> topConsumerAt(const History& history, Timepoint at);

/// Times further ahead than this are no difference of clocks, but a wrong UTC offset.
inline constexpr std::chrono::minutes kClockSlack{10};

} // namespace headroom
