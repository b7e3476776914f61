#include "core/storage/repeat_table.h"

#include "core/storage/bulk_insert.h"

namespace headroom {
namespace {

constexpr const char* kFromRepeatsOfRow = " FROM repeat WHERE (capacity, timepoint, kind, identity) = (?, ?, ?, ?)";

} // namespace

Repeat Repeat::of(const WindowRecord& record) {
    return {.at = record.window.start,
            .kind = Kind::Window,
            .identity = static_cast<std::int64_t>(record.window.source),
            .import = record.import};
}

Repeat Repeat::of(const StateChange& change, ImportId import) {
    const std::int64_t second = change.at.time_since_epoch() / 1s;
    return {.at = timepointOf(change.at), .kind = Kind::State, .identity = second, .import = import};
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

std::vector<ImportId> RepeatTable::importsRepeating(const Repeat& repeat) const {
    std::vector<ImportId> imports;
    database_.forEachRow(
        std::string("SELECT import_id") + kFromRepeatsOfRow + " ORDER BY import_id",
        [&](Row& row) { imports.push_back(row.as<ImportId>()); }, capacity_, repeat.at, repeat.kind, repeat.identity);
    return imports;
}

std::optional<ImportId> RepeatTable::firstImportRepeating(const WindowRecord& record) const {
    const std::vector<ImportId> imports = importsRepeating(Repeat::of(record));
    return imports.empty() ? std::nullopt : std::optional(imports.front());
}

void RepeatTable::reassignRepeatedEvents(TimeRange range, ImportId import) const {
    const auto reassign = [&](Repeat::Kind kind, const std::string& table, const std::string& isSameSql) {
        database_.run(
            "UPDATE " + table +
                " AS own SET import_id = repeater.first FROM (SELECT timepoint, identity, min(import_id) AS first"
                " FROM repeat WHERE capacity = ?1 AND timepoint >= ?2 AND timepoint < ?3 AND kind = ?4"
                " GROUP BY 1, 2) AS repeater WHERE capacity = ?1 AND import_id = ?5 AND " +
                isSameSql,
            capacity_, range.start, range.end, kind, import);
    };
    const auto isSameOperation = [](Source source) {
        return "rank = " + rankSql(source) +
               " AND start_timepoint = repeater.timepoint AND own.identity = repeater.identity";
    };
    reassign(Repeat::Kind::State, "state_change", "at_ms / 1000 = repeater.identity");
    reassign(Repeat::Kind::Operation, "operation", isSameOperation(Source::Events));
    reassign(Repeat::Kind::AppOperation, "operation", isSameOperation(Source::MetricsApp));
}

std::vector<ImportId> RepeatTable::takeImportsRepeating(const OperationRow& row) const {
    const Repeat repeat = Repeat::of(row);
    std::vector<ImportId> imports = importsRepeating(repeat);
    if (!imports.empty())
        database_.run(std::string("DELETE") + kFromRepeatsOfRow, capacity_, repeat.at, repeat.kind, repeat.identity);
    return imports;
}

} // namespace headroom
