#pragma once

#include "core/model/events.h"

namespace headroom {

/// Events as Fabric emits them, one JSON envelope on each line. Those of a simulated capacity say that they are.
std::string eventLines(const CapacityEvents& events);

/// The value of `capacityUnitUtilizationBreakdown`.
std::string breakdownJson(const Breakdown& breakdown);

} // namespace headroom
