#pragma once

#include "core/model/capacity.h"
#include "core/storage/schema.h"

namespace headroom {

/// Moves the operations of format 3, which had a row for each, into blocks, and drops their tables.
void packFormat3Operations(Database& database, std::span<const CapacityKey> capacities, const WorkHooks& hooks);

} // namespace headroom
