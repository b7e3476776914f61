#pragma once

#include "core/storage/event_batch.h"
#include "core/storage/operation_rows.h"
#include "core/storage/write_counts.h"

#include <map>
#include <stop_token>
#include <unordered_map>

namespace headroom {

/// Stores the operations of one import.
class OperationWriter {
public:
    OperationWriter(Database& database, ImportId import) : database_(database), import_(import) {}

    void add(CapacityKey capacity, OperationBatch batch);
    /// Makes each of a capacity's operations count once, and brings its daily sums up to date. Call it last.
    WriteCounts finish(CapacityKey capacity, const std::stop_token& stop);
    /// The smoothing starts at which the import has changed a capacity's operations.
    TimeRange changedStarts(CapacityKey capacity) { return tallies_[capacity].changedStarts; }

private:
    struct Tally {
        std::int64_t offered = 0;
        std::int64_t added = 0;
        std::int64_t conflicts = 0;
        TimeRange changedStarts;
    };

    std::vector<OperationRow> sortedRowsOf(CapacityKey capacity, OperationBatch batch);
    std::int64_t identityOf(CapacityKey capacity, const OperationBatch::Entry& operation);
    std::int32_t idOf(const Activity& activity);
    std::int32_t idOf(const std::string& label);

    Database& database_;
    ImportId import_;
    std::map<CapacityKey, Tally> tallies_;
    std::unordered_map<Activity, std::int32_t, ActivityHash> activities_;
    std::unordered_map<std::string, std::int32_t> labels_;
    bool countsAnonymous_ = false;
    /// Whether most of the last batch was stored already.
    bool expectsDoubles_ = false;
};

} // namespace headroom
