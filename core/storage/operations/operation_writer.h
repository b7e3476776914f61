#pragma once

#include "core/storage/operations/operation_batch.h"
#include "core/storage/operations/operation_editor.h"
#include "core/storage/period_sorter.h"
#include "core/storage/write_counts.h"

namespace headroom {

/// Stores the operations of one import, which may come in any order.
class OperationWriter {
public:
    struct Outcome {
        WriteCounts counts;
        /// The smoothing starts at which the import has changed the capacity's charges.
        TimeRange changedStarts;
        std::set<Day> changedDays;
    };

    OperationWriter(Database& database, NameWriters& names, ImportId import, std::stop_token stop);

    void add(CapacityKey capacity, OperationBatch batch);
    /// Writes what is still waiting, calling `onProgress` with the share of that which is done.
    void flush(const std::function<void(double)>& onProgress);
    /// Call it once for each capacity, after `flush`.
    Outcome finish(CapacityKey capacity);

private:
    struct Target {
        Target(Database& database, CapacityKey capacity, NameWriter& names, const std::stop_token& stop)
            : editor(database, capacity, names, stop) {}

        OperationEditor editor;
        std::int64_t offered = 0;
    };

    Database& database_;
    NameWriters& names_;
    ImportId import_;
    std::stop_token stop_;
    std::map<CapacityKey, Target> targets_;
    HourSorter withEventId_;
    /// Equal rows without an id are told apart by counting them, so an hour's must all come at once.
    HourSorter withoutEventId_;
};

} // namespace headroom
