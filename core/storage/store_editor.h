#pragma once

#include "core/model/window.h"
#include "core/storage/billing_tables.h"
#include "core/storage/note_table.h"
#include "core/storage/store.h"
#include "core/storage/write_counts.h"

namespace headroom {

struct ImportEntry {
    ImportId id{};
    QString name;
    Instant at;
    WriteCounts counts;
    /// The names of the capacities that it has data of.
    QString capacities;
    std::int64_t capacityCount = 0;
    TimeRange span;
};

/// Newest first.
std::vector<ImportEntry> listImports(Store& store);
bool wasImportedSince(Store& store, const QString& name, Instant since);

/// Renames and removes. Use it inside a Transaction.
class StoreEditor {
public:
    explicit StoreEditor(Store& store, std::stop_token stop = {});

    /// The name stays through later imports. An empty one goes back to the recorded name.
    void rename(CapacityKey capacity, const QString& name);
    void removeCapacity(CapacityKey capacity);
    /// Removes windows and State events in the range, operations whose smoothing starts in it, and the daily totals of
    /// its whole days.
    void removeRange(CapacityKey capacity, TimeRange range);
    /// Removes what an import added, and restores the figures that it replaced.
    void takeBack(ImportId import);
    void takeBack(std::vector<ImportId> imports);
    NoteTable notes() const { return NoteTable(database_); }
    BillingTables billing() const { return BillingTables(database_); }

private:
    void removeEvents(CapacityKey capacity, TimeRange range, std::optional<ImportId> import);
    /// Removes the capacity and the imports that have nothing left. A sync then pulls that capacity again.
    void removeWhatIsEmpty(CapacityKey capacity);

    Database& database_;
    std::stop_token stop_;
};

/// Makes one edit in a Transaction of its own.
void editStore(Store& store, const std::function<void(StoreEditor&)>& edit, const std::stop_token& stop = {});

} // namespace headroom
