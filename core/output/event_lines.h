#pragma once

#include "core/history/consumer.h"
#include "core/model/events.h"
#include "core/model/note.h"
#include "core/model/totals.h"

namespace headroom {

/// Events as Fabric emits them, one JSON envelope on each line. Those of a simulated capacity say that they are.
std::string eventLines(const CapacityEvents& events);

/// Headroom's own events, for a file that it hands over.
std::string totalLine(const CapacityIdentity& capacity, const DailyTotal& total);
std::string namesLine(const Consumer& item);
std::string noteLine(const CapacityIdentity& capacity, const Note& note);

/// The value of `capacityUnitUtilizationBreakdown`.
std::string breakdownJson(const Breakdown& breakdown);

} // namespace headroom
