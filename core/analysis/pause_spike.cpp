#include "core/analysis/pause_spike.h"

namespace headroom {

bool isPauseSpike(const Window& window, const SpikeContext& context, double limitPct) {
    const double beforeCuMs = knownOr(context.beforeCuMs, knownOr(context.afterCuMs, 0));
    const double afterCuMs = knownOr(context.afterCuMs, beforeCuMs);
    const bool aboveLimit = window.utilizationPct() > limitPct;
    // Where one operation ends as another begins, a window uses just its neighbours' sum, give or take rounding.
    const bool standsAlone = window.usedCuMs > (beforeCuMs + afterCuMs) * (1 + 1e-6);
    return aboveLimit ? standsAlone || context.pauseEvent : standsAlone && context.pauseEvent;
}

} // namespace headroom
