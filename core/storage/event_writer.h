#pragma once

#include "core/model/note.h"
#include "core/storage/day_writer.h"
#include "core/storage/event_batch.h"
#include "core/storage/operations/operation_writer.h"
#include "core/storage/totals/total_writer.h"
#include "core/storage/write_group.h"

namespace headroom {

/// The one door into the store: it records an import and merges its events.
class EventWriter {
public:
    /// With `continues`, it adds to the latest import of that name, if there is one.
    EventWriter(const WriteGroup::Member& member, const QString& importName, std::stop_token stop,
                bool continues = false);

    void add(EventBatch events);
    void add(std::vector<ListedName> names) { names_.append_range(std::move(names)); }
    void add(std::span<const Note> notes);
    /// Remembers the Metrics app's offset for a capacity that has been added to.
    void rememberUtcOffset(const std::string& capacityId, std::chrono::minutes offset);
    /// Writes what is still waiting, calling `onProgress` with the share of that which is done.
    WriteCounts finish(const std::function<void(double)>& onProgress = {});

private:
    struct Target {
        DayWriter days;
        /// By events.
        TimeRange touched{};
        TotalWriter totals{};
    };

    CapacityKey noteCapacity(const CapacityIdentity& identity);

    WriteGroup& group_;
    Database& database_;
    std::stop_token stop_;
    ImportId import_;
    std::map<CapacityKey, Target> targets_;
    DaySorter sorter_;
    OperationWriter operations_;
    std::vector<ListedName> names_;
    WriteCounts counts_;
};

} // namespace headroom
