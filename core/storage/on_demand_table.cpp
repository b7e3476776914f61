#include "core/storage/on_demand_table.h"

#include "core/storage/database.h"

namespace headroom {

bool OnDemandTable::add(const OnDemandSnapshot& snapshot, ImportId import) const {
    const Instant at = std::chrono::floor<std::chrono::seconds>(snapshot.at); // A spreadsheet drops the fraction.
    const bool isNew =
        !database_.integer("SELECT min(1) FROM on_demand_snapshot WHERE capacity = ? AND at_ms = ? AND category = ?",
                           capacity_, at, snapshot.category);
    database_.run("INSERT OR IGNORE INTO on_demand_snapshot VALUES (?, ?, ?, ?, ?, ?)", capacity_, at,
                  snapshot.category, import, snapshot.usedCuMs, snapshot.limitCuMs);
    return isNew;
}

std::vector<OnDemandSnapshot> OnDemandTable::in(TimeRange range) const {
    std::vector<OnDemandSnapshot> snapshots;
    // With min(), SQLite takes the other columns from the same row.
    database_.forEachRow(
        "SELECT at_ms, category, used_cu_ms, limit_cu_ms, min(import_id) FROM on_demand_snapshot"
        " WHERE capacity = ? AND at_ms >= ? AND at_ms < ? GROUP BY at_ms, category ORDER BY at_ms, category",
        [&](Row& row) {
            snapshots.push_back({.at = instantAt(row.integer()),
                                 .category = std::string(row.bytes()),
                                 .usedCuMs = row.figure(),
                                 .limitCuMs = row.figure()});
        },
        capacity_, Instant(range.start), Instant(range.end));
    return snapshots;
}

TimeRange OnDemandTable::span() const {
    const auto firstMs = database_.integer("SELECT min(at_ms) FROM on_demand_snapshot WHERE capacity = ?", capacity_);
    const auto lastMs = database_.integer("SELECT max(at_ms) FROM on_demand_snapshot WHERE capacity = ?", capacity_);
    if (!firstMs || !lastMs)
        return {};
    return {timepointOf(instantAt(*firstMs)), timepointOf(instantAt(*lastMs)) + kOneTimepoint};
}

void OnDemandTable::remove(TimeRange range, std::optional<ImportId> import) const {
    database_.run("DELETE FROM on_demand_snapshot WHERE capacity = ?1 AND at_ms >= ?2 AND at_ms < ?3"
                  " AND import_id = coalesce(?4, import_id)",
                  capacity_, Instant(range.start), Instant(range.end), import);
}

} // namespace headroom
