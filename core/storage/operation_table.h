#pragma once

#include "core/model/capacity.h"
#include "core/model/operation.h"

#include <vector>

namespace headroom {

class Database;
class Row;

/// Reads an activity's columns in the order of its table.
void readActivity(Row& row, Activity& activity);

/// The operations that are smoothed into a timepoint.
std::vector<Operation> operationsAt(Database& database, CapacityKey capacity, Timepoint timepoint);

/// Deletes the item and user names that no operation refers to any more.
void removeUnusedNames(Database& database);

} // namespace headroom
