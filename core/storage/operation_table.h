#pragma once

#include "core/model/capacity.h"
#include "core/model/operation.h"

#include <map>
#include <unordered_map>
#include <vector>

namespace headroom {

class Database;

/// Stores the operations of one import.
class OperationWriter {
public:
    OperationWriter(Database& database, ImportId import) : database_(database), import_(import) {}

    /// Returns false for an operation that is stored already.
    bool add(CapacityKey capacity, const Operation& operation);

private:
    std::int64_t identityOf(CapacityKey capacity, const Operation& operation);
    std::int64_t idOf(const Activity& activity);
    std::int64_t idOf(const std::string& label);

    Database& database_;
    ImportId import_;
    std::map<Activity, std::int64_t> activities_;
    std::unordered_map<std::string, std::int64_t> labels_;
    bool countsAnonymous_ = false;
};

/// The operations that are smoothed into a timepoint.
std::vector<Operation> operationsAt(Database& database, CapacityKey capacity, Timepoint timepoint);

/// Deletes the item and user names that no operation refers to any more.
void removeUnusedNames(Database& database);

} // namespace headroom
