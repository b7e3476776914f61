#pragma once

#include "core/analysis/incidents.h"
#include "core/history/pauses.h"
#include "core/storage/store.h"

namespace headroom {

struct Resize {
    Timepoint at;
    double fromCu = 0;
    double toCu = 0;
};

/// What a capacity was doing when its history ends.
enum class LastStatus : std::uint8_t {
    /// As its last window says, if it has one.
    Running,
    Paused,
    /// Its last window is a suspected pause spike.
    MaybePaused,
    /// It was resumed, and has reported no window since.
    Resumed,
    Deleted,
};

/// What happened to a capacity: when it ran and in which stage, when it was paused, restarted or resized, and how sure
/// that is. It is worked out once, from windows, events and operations that may each be lost or late, and everything
/// that draws a conclusion reads it here. Each list is in time order.
struct Lifecycle {
    /// The State events, each cut to the time that the windows allow it.
    StateLog states;
    /// Where throttling ended without the event that should say so.
    std::vector<Timepoint> unrecordedEnds;
    /// The windows that the summaries leave out, each judged.
    std::vector<SeriesRow> deferred;
    /// The stage of every window that counts under the spike policy, and of throttling that only State events tell of.
    std::vector<StageRun> stages;
    std::vector<StageRun> throttled;
    std::vector<Resize> resizes;
    std::vector<Pause> pauses;
    std::vector<PauseGap> pauseGaps;
    /// The days whose windows are rebuilt from operations.
    std::vector<Day> derivedDays;
    LastStatus lastStatus = LastStatus::Running;

    static Lifecycle load(Store& store, const Capacity& capacity, SpikePolicy policy);

    /// The first pause at or after a timepoint; the end of time if there is none.
    Timepoint pauseFrom(Timepoint timepoint) const;
    /// `latestCu` is the size after the last resize.
    double sizeAt(Timepoint timepoint, double latestCu) const;
    /// The largest size, if it went up and down in each of a range's last two weeks, or in all of a shorter one.
    std::optional<double> largestScheduledCu(TimeRange range) const;
    bool isDerivedIn(TimeRange range) const;
    std::span<const Resize> resizesIn(TimeRange range) const;
    std::span<const Pause> pausesIn(TimeRange range) const;
    std::span<const SeriesRow> deferredIn(TimeRange range) const;
    std::span<const Timepoint> unrecordedEndsIn(TimeRange range) const;
    /// Those that reach into a range, in full.
    std::span<const StageRun> stagesIn(TimeRange range) const;
    std::span<const PauseGap> pauseGapsIn(TimeRange range) const;
};

} // namespace headroom
