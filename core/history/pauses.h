#pragma once

#include "core/analysis/day_summary.h"
#include "core/analysis/pause_spike.h"
#include "core/model/sku.h"

#include <functional>

namespace headroom {

class WindowTable;

/// A time when the capacity was stopped. That billed all that it owed, and it went on from zero.
struct Pause {
    /// From the surest to the least sure.
    enum class Evidence : std::uint8_t {
        /// The window that billed it is recorded.
        Spike,
        /// A State event tells of it.
        Event,
        /// What was owed vanished, or the activation id changed. How long it was stopped is unknown.
        Reset,
    };

    /// The last timepoint whose operations it billed.
    Timepoint at;
    Evidence evidence = Evidence::Reset;
    /// Without a spike, both are estimated from the window before; unknown where that has no lines.
    double billCuMs = kUnknown;
    /// The part of the bill that no window shows as load: the booked work, and not the debt, which was usage before.
    /// Where the bill itself is shown as load, being under the spike limit, this takes that debt off again.
    double bookedCuMs = kUnknown;
};

/// A gap, or part of one, that a pause explains: the paused time, or the time from the resume to the next window.
struct PauseGap {
    Gap gap;
    /// What the summaries, which know nothing of pauses, count this time as.
    GapKind summarizedAs = GapKind::Lost;
};

/// All that can tell of a capacity's pauses. Each list is in time order.
struct PauseSources {
    const WindowTable& windows;
    std::span<const KeyWindow> keyWindows;
    /// The time without windows, before the first and after the last too.
    std::span<const TimeRange> holes;
    /// As the events give them.
    const StateLog& states;
    /// Where the activation id changed.
    std::span<const TimeRange> restartSpans;
    /// When the first operation in a range was charged, if any was.
    std::function<std::optional<Timepoint>(TimeRange)> firstChargeIn;
    SkuFamily family = SkuFamily::Unknown;
    double spikeLimitPct = 0;
};

struct FoundPauses {
    /// One for each key window.
    std::vector<Spike> spikes;
    std::vector<Pause> pauses;
    std::vector<PauseGap> gaps;
};

/// Any of a pause's signs may be lost or late. Those that belong together make one pause.
FoundPauses findPauses(const PauseSources& sources);

} // namespace headroom
