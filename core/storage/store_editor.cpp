#include "core/storage/store_editor.h"

#include "core/model/text.h"
#include "core/storage/charge_table.h"
#include "core/storage/database.h"
#include "core/storage/day_writer.h"
#include "core/storage/derived_windows.h"
#include "core/storage/mark_table.h"
#include "core/storage/naming_table.h"
#include "core/storage/operation_reconciler.h"
#include "core/storage/operation_table.h"
#include "core/storage/repeat_table.h"

namespace headroom {

std::vector<ImportEntry> listImports(Store& store) {
    std::vector<ImportEntry> entries;
    store.database().forEachRow(
        "SELECT i.id, i.name, at_ms, windows, states, operations, updated,"
        "  group_concat(coalesce(c.custom_name, c.name, c.id), ', '), min(start_timepoint), max(end_timepoint)"
        " FROM import i JOIN import_span s ON s.import_id = i.id JOIN capacity c ON c.key = s.capacity"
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
            entry.capacities = qstr(row.bytes());
            entry.span = row.timeRange();
        });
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
    database_.run("UPDATE capacity SET custom_name = nullif(?, '') WHERE key = ?", name.trimmed(), capacity);
}

void StoreEditor::removeCapacity(CapacityKey capacity) {
    removeRange(capacity, kPlausibleTime);
}

void StoreEditor::removeRange(CapacityKey capacity, TimeRange range) {
    if (range.empty())
        return;
    DayWriter(database_, capacity).removeWindows(range);
    RepeatTable(database_, capacity).remove(range, std::nullopt);
    removeEvents(capacity, range, std::nullopt);
    database_.run("DELETE FROM import_span WHERE capacity = ? AND start_timepoint >= ? AND end_timepoint <= ?",
                  capacity, range.start, range.end);
    removeWhatIsEmpty(capacity);
}

void StoreEditor::takeBack(ImportId import) {
    if (!database_.integer("SELECT id FROM import WHERE id = ?", import))
        throw Error(Text::tr("The store has no import number %1.").arg(static_cast<int>(import)));
    forgetSyncMarks(database_);
    std::vector<std::pair<CapacityKey, TimeRange>> spans;
    database_.forEachRow(
        "DELETE FROM import_span WHERE import_id = ? RETURNING capacity, start_timepoint, end_timepoint",
        [&](Row& row) {
            const auto capacity = row.as<CapacityKey>();
            spans.emplace_back(capacity, row.timeRange());
        },
        import);
    for (const auto& [capacity, span] : spans) {
        const RepeatTable repeats(database_, capacity);
        repeats.remove(span, import);
        repeats.reassignRepeatedEvents(span, import);
        DayWriter days(database_, capacity);
        for (Day day = dayOf(span.start); day < span.end; day += std::chrono::days(1)) {
            throwIfStopped(stop_);
            days.takeBack(day, import);
        }
        removeEvents(capacity, span, import);
        NamingTable(database_, capacity).takeBack(import);
        // An offset that came with this import is forgotten: it may be why the import is taken back.
        database_.run("UPDATE capacity SET utc_offset_min = NULL WHERE key = ? AND utc_offset_import = ?", capacity,
                      import);
        removeWhatIsEmpty(capacity);
    }
}

TimeRange StoreEditor::removeOperations(CapacityKey capacity, TimeRange range, std::optional<ImportId> import) {
    OperationReconciler reconciler(database_, capacity, range);
    int removed = 0;
    for (const auto kind : {OperationRows::Kind::Counted, OperationRows::Kind::Superseded})
        removed += OperationRows(database_, capacity, kind).remove(range, import);
    const TimeRange moved = reconciler.run(stop_).starts;
    if (removed > 0)
        removeUnusedNames(database_);
    if (removed > 0 || !moved.empty())
        ChargeTable(database_, capacity).refreshSums(range.joined(moved));
    return range.joined(moved);
}

void StoreEditor::removeEvents(CapacityKey capacity, TimeRange range, std::optional<ImportId> import) {
    const TimeRange changed = removeOperations(capacity, range, import);
    database_.run("DELETE FROM state_change WHERE capacity = ?1 AND at_ms >= ?2 AND at_ms < ?3"
                  " AND import_id = coalesce(?4, import_id)",
                  capacity, Instant(range.start), Instant(range.end), import);
    DayWriter days(database_, capacity);
    days.noteStatesChanged(range.start);
    days.finish(stop_);
    deriveWindows(database_, capacity, changed, stop_);
}

void StoreEditor::removeWhatIsEmpty(CapacityKey capacity) {
    const bool isRecorded = database_.integer("SELECT simulated FROM capacity WHERE key = ?", capacity) == 0;
    const int removed = database_.run(
        "DELETE FROM capacity WHERE key = ?1 AND NOT EXISTS (SELECT 1 FROM day_landmarks WHERE capacity = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM state_change WHERE capacity = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM operation WHERE capacity = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM window_report WHERE key >= ?1 << 32 AND key < (?1 + 1) << 32)",
        capacity);
    if (removed > 0) {
        database_.run("DELETE FROM import_span WHERE capacity = ?", capacity);
        NamingTable(database_, capacity).clear();
        if (isRecorded)
            forgetSyncMarks(database_);
    }
    database_.run("DELETE FROM import WHERE id NOT IN (SELECT import_id FROM import_span)");
    throwIfStopped(stop_);
}

} // namespace headroom
