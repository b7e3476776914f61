#pragma once

#include "core/history/overview.h"
#include "core/results/table.h"

namespace headroom {

/// What is stored of each capacity.
Table capacityTable(std::vector<Capacity> capacities);
/// How each is doing.
Table overviewTable(std::vector<CapacityOverview> overviews, Instant now);

} // namespace headroom
