#include "core/analysis/pause_spike.h"

namespace headroom {

bool isPauseSpike(const Window& window, const SpikeContext& context, double limitPct) {
    const double beforeCuMs = knownOr(context.beforeCuMs, knownOr(context.afterCuMs, 0));
    const double afterCuMs = knownOr(context.afterCuMs, beforeCuMs);
    const bool aboveLimit = window.utilizationPct() > limitPct;
    const bool standsAlone = window.usedCuMs > beforeCuMs + afterCuMs;
    return aboveLimit ? standsAlone || context.pauseEvent : standsAlone && context.pauseEvent;
}

} // namespace headroom
