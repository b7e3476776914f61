#pragma once

#include "core/analysis/day_summary.h"
#include "core/analysis/pause_spike.h"
#include "core/storage/store.h"

namespace headroom {

struct Resize {
    Timepoint at;
    double fromCu = 0;
    double toCu = 0;
};

/// A gap, or part of one, that a pause explains: the paused time, or the idle time from the resume to the next window.
struct PauseGap {
    Gap gap;
    /// What the summaries, which know nothing of pauses, count this time as.
    GapKind summarizedAs = GapKind::Lost;
};

/// The sparse facts of a capacity's whole history, under one spike limit. Each list is in time order.
struct Landmarks {
    StateLog states;
    /// The windows that the summaries leave out, each judged.
    std::vector<SeriesRow> candidates;
    std::vector<ThrottledRun> throttled;
    std::vector<Resize> resizes;
    /// The timepoint that each pause billed: its spike or, without one, that of its event.
    std::vector<Timepoint> pauses;
    std::vector<PauseGap> pauseGaps;

    /// The days whose windows are rebuilt from operations.
    std::vector<Day> derivedDays;

    static Landmarks load(Store& store, CapacityKey capacity, SpikePolicy policy);

    /// The first pause at or after a timepoint; the end of time if there is none.
    Timepoint pauseFrom(Timepoint timepoint) const;
    /// `latestCu` is the size after the last resize.
    double sizeAt(Timepoint timepoint, double latestCu) const;
    bool isDerivedIn(TimeRange range) const;
    std::span<const SeriesRow> candidatesIn(TimeRange range) const;
    std::span<const PauseGap> pauseGapsIn(TimeRange range) const;
};

} // namespace headroom
