#pragma once

#include "core/model/capacity.h"

#include <stop_token>

namespace headroom {

class Database;

/// How long after a change the derived windows are always made again. Debt can carry it further.
inline constexpr Timepoints kReachOfAChange = 2 * kTimepointsPerDay;

/// Rebuilds, with the ledger, the windows of days that have operations but no recorded windows. Call it last in a
/// change of a capacity's data in `changed`.
///
/// The day after recorded windows is left alone too: there, operations would only stretch the history past its end.
void deriveWindows(Database& database, CapacityKey capacity, TimeRange changed, const std::stop_token& stop);

} // namespace headroom
