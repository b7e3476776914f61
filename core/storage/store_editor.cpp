#include "core/storage/store_editor.h"

#include "core/model/text.h"
#include "core/storage/capacity_changes.h"
#include "core/storage/database.h"
#include "core/storage/day_writer.h"
#include "core/storage/derived_windows.h"
#include "core/storage/listed_names.h"
#include "core/storage/mark_table.h"
#include "core/storage/naming_table.h"
#include "core/storage/on_demand_table.h"
#include "core/storage/operations/daily_sums.h"
#include "core/storage/operations/operation_editor.h"
#include "core/storage/repeat_table.h"
#include "core/storage/totals/total_editor.h"
#include "core/storage/totals/total_table.h"

#include <set>

namespace headroom {
namespace {

bool hasImport(Database& database, ImportId import) {
    return database.integer("SELECT id FROM import WHERE id = ?", import).has_value();
}

void requireImport(Database& database, ImportId import) {
    if (!hasImport(database, import))
        throw Error(Text::tr("The store has no import number %1.").arg(static_cast<int>(import)));
}

} // namespace

bool wasImportedSince(Store& store, const QString& name, Instant since) {
    return store.database().integer("SELECT 1 FROM import WHERE name = ? AND at_ms >= ?", name, since).has_value();
}

std::vector<ImportEntry> listImports(Store& store) {
    std::vector<ImportEntry> entries;
    store.database().forEachRow(
        "WITH any_span (import_id, capacity, start_timepoint, end_timepoint) AS ("
        "  SELECT * FROM import_span UNION ALL"
        "  SELECT import_id, key >> ?, start_timepoint, end_timepoint FROM total_version JOIN total_shelf USING (key)),"
        " s AS (SELECT import_id, capacity, min(start_timepoint) AS start, max(end_timepoint) AS end_ FROM any_span "
        "GROUP BY 1, 2)"
        " SELECT i.id, i.name, at_ms, i.windows, states, operations, updated, daily_rows, names,"
        "  group_concat(coalesce(c.custom_name, c.name, c.id), ', '), count(c.key), min(s.start), max(s.end_)"
        " FROM import i LEFT JOIN s ON s.import_id = i.id LEFT JOIN capacity c ON c.key = s.capacity"
        " GROUP BY i.id ORDER BY i.id DESC",
        [&](Row& row) {
            ImportEntry& entry = entries.emplace_back();
            entry.id = row.as<ImportId>();
            entry.name = qstr(row.bytes());
            entry.at = instantAt(row.integer());
            entry.counts.windows = row.integer();
            entry.counts.states = row.integer();
            entry.counts.operations = row.integer();
            entry.counts.updated = row.integer();
            entry.counts.dailyRows = row.integer();
            entry.counts.names = row.integer();
            entry.capacities = qstr(row.bytes());
            entry.capacityCount = row.integer();
            entry.span = row.timeRange();
        },
        TotalsShelf::kCapacityShift);
    return entries;
}

void editStore(Store& store, const std::function<void(StoreEditor&)>& edit, const std::stop_token& stop) {
    Transaction transaction(store, stop);
    StoreEditor editor(store, stop);
    edit(editor);
    transaction.commit();
}

StoreEditor::StoreEditor(Store& store, std::stop_token stop) : database_(store.database()), stop_(std::move(stop)) {}

void StoreEditor::rename(CapacityKey capacity, const QString& name) {
    database_.run("UPDATE capacity SET custom_name = nullif(?, ''), revision = revision + 1 WHERE key = ?",
                  name.trimmed(), capacity);
}

void StoreEditor::removeCapacity(CapacityKey capacity) {
    TotalEditor::remove(database_, capacity, {kPlausibleTime.start - 2 * kFortnight, kPlausibleTime.end + kFortnight});
    ShelfTable(database_, capacity).clear(); // All at once, since none of them has to be read.
    DailySums(database_, capacity).remove(kPlausibleTime);
    removeRange(capacity, kPlausibleTime);
}

void StoreEditor::removeRange(CapacityKey capacity, TimeRange range) {
    if (range.empty())
        return;
    DayWriter(database_, capacity).removeWindows(range);
    RepeatTable(database_, capacity).remove(range, std::nullopt);
    removeEvents(capacity, range, std::nullopt);
    TotalEditor::remove(database_, capacity, range);
    noteChange(database_, capacity);
    database_.run("DELETE FROM import_span WHERE capacity = ? AND start_timepoint >= ? AND end_timepoint <= ?",
                  capacity, range.start, range.end);
    removeWhatIsEmpty(capacity);
}

void StoreEditor::takeBack(std::vector<ImportId> imports) {
    for (const ImportId import : imports)
        requireImport(database_, import);
    // The latest first, so that no data is handed on to one that goes too.
    std::ranges::sort(imports, std::greater());
    for (const ImportId import : imports) {
        if (hasImport(database_, import)) // One that brought nothing goes with any other.
            takeBack(import);
    }
}

void StoreEditor::takeBack(ImportId import) {
    requireImport(database_, import);
    ListedNames(database_).takeBack(import);
    std::vector<std::pair<CapacityKey, TimeRange>> spans;
    database_.forEachRow(
        "DELETE FROM import_span WHERE import_id = ? RETURNING capacity, start_timepoint, end_timepoint",
        [&](Row& row) {
            const auto capacity = row.as<CapacityKey>();
            spans.emplace_back(capacity, row.timeRange());
        },
        import);
    markTotalsForSyncAgain(database_, import);
    std::set<CapacityKey> changed(std::from_range, TotalEditor::takeBack(database_, import));
    for (const auto& [capacity, span] : spans) {
        changed.insert(capacity);
        markForSyncAgain(database_, capacity, span);
        const RepeatTable repeats(database_, capacity);
        repeats.remove(span, import);
        repeats.reassignRepeatedStates(span, import);
        DayWriter days(database_, capacity);
        for (Day day = dayOf(span.start); day < span.end; day += std::chrono::days(1)) {
            throwIfStopped(stop_);
            days.takeBack(day, import);
        }
        removeEvents(capacity, span, import);
    }
    for (const CapacityKey capacity : changed) {
        noteChange(database_, capacity);
        NamingTable(database_, capacity).takeBack(import);
        // An offset that came with this import is forgotten: it may be why the import is taken back.
        database_.run("UPDATE capacity SET utc_offset_min = NULL WHERE key = ? AND utc_offset_import = ?", capacity,
                      import);
        removeWhatIsEmpty(capacity);
    }
    database_.run("DELETE FROM import WHERE id = ?", import);
}

void StoreEditor::removeEvents(CapacityKey capacity, TimeRange range, std::optional<ImportId> import) {
    NameWriter names(database_, capacity);
    OperationEditor operations(database_, capacity, names, stop_);
    operations.remove(range, import);
    const OperationEditor::Outcome removed = operations.finish();
    DailySums(database_, capacity).refresh(removed.days, stop_);
    database_.run("DELETE FROM state_change WHERE capacity = ?1 AND at_ms >= ?2 AND at_ms < ?3"
                  " AND import_id = coalesce(?4, import_id)",
                  capacity, Instant(range.start), Instant(range.end), import);
    OnDemandTable(database_, capacity).remove(range, import);
    DayWriter days(database_, capacity);
    days.noteStatesChanged(range.start);
    days.finish(stop_);
    deriveWindows(database_, capacity, range.joined(removed.starts), stop_);
}

void StoreEditor::removeWhatIsEmpty(CapacityKey capacity) {
    const bool hasData = WindowTable(database_, capacity).firstIn(kPlausibleTime) ||
                         WindowRows::versions(database_, capacity).firstStart() ||
                         !StateTable(database_, capacity).changes().empty() ||
                         !ShelfTable(database_, capacity).isEmpty() ||
                         !TotalTable(database_, capacity).periods(kPlausibleTime).empty() ||
                         !OnDemandTable(database_, capacity).span().empty();
    if (!hasData) {
        markForSyncAgain(database_, capacity, kPlausibleTime);
        NamingTable(database_, capacity).clear();
        database_.run("DELETE FROM import_span WHERE capacity = ?", capacity);
        database_.run("DELETE FROM capacity WHERE key = ?", capacity);
    }
    database_.run(
        "DELETE FROM import WHERE id NOT IN (SELECT import_id FROM import_span UNION SELECT import_id FROM listing"
        " UNION SELECT import_id FROM total_version)");
    throwIfStopped(stop_);
}

} // namespace headroom
