#pragma once

#include "core/model/capacity.h"
#include "core/storage/event_batch.h"

#include <unordered_map>
#include <vector>

namespace headroom {

class Database;
class Row;

/// The sources of operations, as a list for SQL. Naming them lets a search by time use the table's key.
inline std::string operationRanks() {
    return std::to_string(static_cast<int>(Source::MetricsApp)) + ',' +
           std::to_string(static_cast<int>(Source::Events));
}

/// Stores the operations of one import.
class OperationWriter {
public:
    OperationWriter(Database& database, ImportId import) : database_(database), import_(import) {}

    /// Returns how many of them were not stored already.
    std::int64_t add(CapacityKey capacity, const OperationBatch& batch);

private:
    std::int64_t identityOf(CapacityKey capacity, const OperationBatch::Entry& operation);
    std::int64_t idOf(const Activity& activity);
    std::int64_t idOf(const std::string& label);

    Database& database_;
    ImportId import_;
    std::unordered_map<Activity, std::int64_t, ActivityHash> activities_;
    std::unordered_map<std::string, std::int64_t> labels_;
    bool countsAnonymous_ = false;
};

/// Reads an activity's columns in the order of its table.
void readActivity(Row& row, Activity& activity);

/// The operations that are smoothed into a timepoint.
std::vector<Operation> operationsAt(Database& database, CapacityKey capacity, Timepoint timepoint);

/// Deletes the item and user names that no operation refers to any more.
void removeUnusedNames(Database& database);

} // namespace headroom
