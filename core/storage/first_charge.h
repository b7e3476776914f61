#pragma once

#include "core/model/capacity.h"

namespace headroom {

class Database;

/// The first smoothing start in a range of an operation that cost anything, and so shows that the capacity ran.
std::optional<Timepoint> firstChargeIn(Database& database, CapacityKey capacity, TimeRange range);

} // namespace headroom
