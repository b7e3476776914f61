#pragma once

#include "core/storage/operation_rows.h"

namespace headroom {

/// A stored row with the names that tell whether another row is the same operation.
struct OperationVersion {
    OperationRow row;
    Activity activity;
    std::string status;
    /// Whether it is stored as the row that counts.
    bool counted = false;
    /// Whether it ought to be.
    bool chosen = false;
};

// Both mark one version of each operation as chosen. The choice depends only on the versions and their imports, so that
// taking an import back gives what never importing it would have given.

/// For Operation events of one timepoint. Of the versions of one event the first import's counts, unless a later one
/// agrees with it and has more fields. A row without an event id gives way to a row with one, one for one.
void chooseAmongEvents(std::span<OperationVersion> versions);

/// For the Metrics app's operations that began in one second. The largest total of each counts.
void chooseAmongAppRows(std::span<OperationVersion> versions);

} // namespace headroom
