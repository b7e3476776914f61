#include "core/storage/repeat_table.h"

#include "core/storage/bulk_insert.h"

namespace headroom {

Repeat Repeat::of(const WindowRecord& record) {
    return {record.window.start, Kind::Window, static_cast<std::int64_t>(record.window.source), record.import};
}

Repeat Repeat::of(const StateChange& change, ImportId import) {
    return {timepointOf(change.at), Kind::State, epochMs(change.at) / 1000, import};
}

Repeat Repeat::of(const OperationRow& row) {
    return {.at = row.smoothing.start,
            .kind = row.source == Source::MetricsApp ? Kind::AppOperation : Kind::Operation,
            .identity = row.identity,
            .import = row.import};
}

void RepeatTable::add(std::span<const Repeat> repeats) const {
    insertRows(database_, "INSERT OR IGNORE INTO repeat", repeats, [this](const Repeat& repeat) {
        return std::tuple(capacity_, indexOf(repeat.at), repeat.kind, repeat.identity, repeat.import);
    });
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

void RepeatTable::passOnEvents(TimeRange range, ImportId import) const {
    const auto passOn = [&](Repeat::Kind kind, const std::string& table, const std::string& isSameSql) {
        database_.run("UPDATE " + table +
                          " AS own SET import_id = heir.first FROM (SELECT timepoint, identity, min(import_id) AS first"
                          " FROM repeat WHERE capacity = ?1 AND timepoint >= ?2 AND timepoint < ?3 AND kind = ?4"
                          " GROUP BY 1, 2) AS heir WHERE capacity = ?1 AND import_id = ?5 AND " +
                          isSameSql,
                      capacity_, range.start, range.end, kind, import);
    };
    const auto isSameOperation = [](Source source) {
        return "rank = " + std::to_string(static_cast<int>(source)) +
               " AND start_timepoint = heir.timepoint AND own.identity = heir.identity";
    };
    passOn(Repeat::Kind::State, "state_change", "at_ms / 1000 = heir.identity");
    passOn(Repeat::Kind::Operation, "operation", isSameOperation(Source::Events));
    passOn(Repeat::Kind::AppOperation, "operation", isSameOperation(Source::MetricsApp));
}

std::vector<ImportId> RepeatTable::takeImportsRepeating(const OperationRow& row) const {
    const Repeat repeat = Repeat::of(row);
    const std::string ofRow = " FROM repeat WHERE (capacity, timepoint, kind, identity) = (?, ?, ?, ?)";
    std::vector<ImportId> imports;
    database_.forEachRow(
        "SELECT import_id" + ofRow, [&](Row& found) { imports.push_back(found.as<ImportId>()); }, capacity_, repeat.at,
        repeat.kind, repeat.identity);
    if (!imports.empty())
        database_.run("DELETE" + ofRow, capacity_, repeat.at, repeat.kind, repeat.identity);
    return imports;
}

} // namespace headroom
