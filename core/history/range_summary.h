#pragma once

#include "core/history/history.h"

namespace headroom {

/// The headline figures of a range. Time outside the stored history is not judged.
struct RangeSummary {
    TimeRange range;
    Aggregate values;
    Timepoints lost{};
    Timepoints idle{};
    Timepoints paused{};
    /// Suspected ones included.
    std::int64_t pauseSpikes = 0;
    std::int64_t suspectedSpikes = 0;
    bool spikesHidden = true;
    /// Cut at the ends of the range.
    std::vector<Incident> incidents;
    /// Whether an incident goes on outside the range.
    bool cutsIncident = false;
    /// Whether the range reaches the end of the history, and that ends in an incident.
    bool endsThrottled = false;
    /// Whether the end of some throttling is worked out, because its State event is missing.
    bool hasUnrecordedEnd = false;
    /// Whether any of the windows are rebuilt from operations.
    bool derived = false;

    /// Pause spikes included.
    std::int64_t windows() const { return values.presence.windows; }
    /// The share of running time that is accounted for. Only lost time lowers it.
    double coveragePct() const;
    /// The mean with idle time counted as 0%.
    double runningMeanPct() const;
    /// Unknown when no window's stage is known.
    double throttledMinutes() const;
    /// The largest debt, as time that the whole capacity would need to pay it.
    double peakDebtMinutes() const { return capacityMinutesOf(values.overageBudgetPct.debt.high); }
    /// Unknown without windows, or where some hold only peaks.
    double usedCuMs() const;
    /// The time of which neither windows nor events give the stage, and whether that could hide an incident.
    Timepoints timeUntold() const;
    bool hasBlindSpot() const;
    const Incident* worstIncident() const;
};

RangeSummary summarize(const History& history, TimeRange range);

} // namespace headroom
