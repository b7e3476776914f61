#pragma once

#include "core/model/window.h"

namespace headroom {

/// The lowest limit that can be set. Summaries rely on it to tell which windows can never be pause spikes.
inline constexpr double kLowestSpikeLimitPct = 100;
/// How far away a recorded window still counts as a neighbour.
inline constexpr Timepoints kNeighbourReach{20};

struct SpikePolicy {
    double limitPct = 500;
    bool hide = true;

    bool operator==(const SpikePolicy&) const = default;
};

/// What surrounds a window. A neighbour's usage is unknown when there is none within reach.
struct SpikeContext {
    double beforeCuMs = kUnknown;
    double afterCuMs = kUnknown;
    bool pauseEvent = false;
};

/// Any two of: above the limit; more than its neighbours together; a pause event in it or just before it.
/// The limit alone would hide real overloads.
bool isPauseSpike(const Window& window, const SpikeContext& context, double limitPct);

} // namespace headroom
