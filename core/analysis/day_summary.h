#pragma once

#include "core/analysis/aggregate.h"
#include "core/analysis/incidents.h"

#include <span>
#include <vector>

namespace headroom {

/// The widths of the summaries' buckets: 5 and 15 minutes, 1 and 6 hours, and a day. Each divides the next.
inline constexpr std::array kBucketWidths{Timepoints(10), Timepoints(30), Timepoints(120), Timepoints(720),
                                          kTimepointsPerDay};
/// Workloads are summed by the quarter hour, on which every time zone's days and hours begin, and by the day.
inline constexpr Timepoints kWorkloadBucketWidth{30};

struct SizeChange {
    Timepoint at;
    float baseCu = 0;
};

/// The few things of a day that are looked up one by one.
struct DayLandmarks {
    /// Windows that may be pause spikes under some limit. Their figures are in no summary, only their presence.
    std::vector<Timepoint> spikeCandidates;
    std::vector<ThrottledRun> throttled;
    /// The day's first size, and each change.
    std::vector<SizeChange> sizes;
};

struct WorkloadBucket {
    Timepoint start;
    Breakdown sums;
};

/// Everything that is derived from one UTC day of a capacity's windows. It depends on no other day's windows, so an
/// import can summarize a day while it still has it in memory.
struct DaySummary {
    /// For each bucket width, the buckets that hold a window.
    std::array<std::vector<Aggregate>, kBucketWidths.size()> buckets;
    std::vector<WorkloadBucket> workloadBuckets;
    Breakdown workloads;
    DayLandmarks landmarks;
    bool needsStates = false;
};

/// `records` are one day's, in time order.
DaySummary summarizeDay(std::span<const WindowRecord> records, const StateLog& states);

/// All that a day's summary takes from State events. While this stays the same, new events leave the summary right.
std::vector<std::int32_t> stateDependencies(Day day, const StateLog& states, bool needsStates);

} // namespace headroom
