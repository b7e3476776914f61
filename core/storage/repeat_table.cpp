#include "core/storage/repeat_table.h"

#include "core/storage/bulk_insert.h"
#include "core/storage/operation_table.h"

namespace headroom {

Repeat Repeat::of(const WindowRecord& record) {
    return {record.window.start, Kind::Window, static_cast<std::int64_t>(record.window.source), record.import};
}

Repeat Repeat::of(const StateChange& change, ImportId import) {
    return {timepointOf(change.at), Kind::State, epochMs(change.at) / 1000, import};
}

void RepeatTable::add(std::span<const Repeat> repeats) const {
    insertRows(database_, "INSERT OR IGNORE INTO repeat", repeats, [this](const Repeat& repeat) {
        return std::tuple(capacity_, indexOf(repeat.at), repeat.kind, repeat.identity, repeat.import);
    });
}

bool RepeatTable::othersReach(TimeRange range, ImportId import) const {
    return database_
        .integer("SELECT 1 FROM import_span WHERE capacity = ? AND end_timepoint > ? AND start_timepoint < ?"
                 " AND import_id != ? LIMIT 1",
                 capacity_, range.start, range.end, import)
        .has_value();
}

void RepeatTable::remove(TimeRange range, std::optional<ImportId> import) const {
    database_.run("DELETE FROM repeat WHERE capacity = ? AND timepoint >= ? AND timepoint < ? AND import_id = "
                  "coalesce(?, import_id)",
                  capacity_, range.start, range.end, import);
}

std::optional<ImportId> RepeatTable::heirOf(const WindowRecord& record) const {
    const Repeat repeat = Repeat::of(record);
    const auto heir = database_.integer(
        "SELECT min(import_id) FROM repeat WHERE (capacity, timepoint, kind, identity) = (?, ?, ?, ?)", capacity_,
        repeat.at, repeat.kind, repeat.identity);
    return heir ? std::optional(static_cast<ImportId>(*heir)) : std::nullopt;
}

void RepeatTable::bequeathEvents(TimeRange range, ImportId import) const {
    for (const auto& [kind, table, isSame] :
         {std::tuple(Repeat::Kind::State, "state_change", std::string("at_ms / 1000 = heir.identity")),
          std::tuple(Repeat::Kind::Operation, "operation",
                     "rank IN (" + operationRanks() +
                         ") AND start_timepoint = heir.timepoint AND own.identity = heir.identity")}) {
        database_.run(std::string("UPDATE ") + table +
                          " AS own SET import_id = heir.first FROM (SELECT timepoint, identity, min(import_id) AS first"
                          " FROM repeat WHERE capacity = ?1 AND timepoint >= ?2 AND timepoint < ?3 AND kind = ?4 GROUP "
                          "BY 1, 2) AS heir"
                          " WHERE capacity = ?1 AND import_id = ?5 AND " +
                          isSame,
                      capacity_, range.start, range.end, kind, import);
    }
}

} // namespace headroom
