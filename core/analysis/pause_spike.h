#pragma once

#include "core/model/stage.h"

namespace headroom {

/// The lowest limit that can be set. Summaries rely on it to tell which windows can never be pause spikes.
inline constexpr double kLowestSpikeLimitPct = 100;
/// How far away a recorded window still counts as a neighbour, and how long after its event a pause may be billed.
inline constexpr Timepoints kNeighbourReach{20};

struct SpikePolicy {
    double limitPct = 500;
    bool hide = true;

    bool operator==(const SpikePolicy&) const = default;
};

/// What surrounds a window.
struct SpikeContext {
    /// The nearest recorded windows, however far away; null where there are none.
    const Window* before = nullptr;
    const Window* after = nullptr;
    /// In the window or the 10 minutes before it, with no resume between.
    bool pauseEvent = false;
    /// Whether the first operation after it has a new activation id.
    bool newActivation = false;
    bool skuMayPause = true;
};

/// Any two of: above the limit; more than its neighbours together; a pause event. The limit alone would hide real
/// overloads.
bool isSpikeCandidate(const Window& window, const SpikeContext& context, double limitPct);

/// A pause bills what was owed and leaves nothing owed, while load leaves its debt and bookings behind.
Spike judgeSpike(const Window& window, const SpikeContext& context, double limitPct);

} // namespace headroom
