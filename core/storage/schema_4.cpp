#include "core/storage/schema_4.h"

#include "core/model/error.h"
#include "core/storage/database.h"
#include "core/storage/operations/format_3_operations.h"
#include "core/storage/operations/operation_schema.h"
#include "core/storage/summary_schema.h"
#include "core/storage/totals/total_schema.h"
#include "core/storage/unpacking_sql.h"
#include "core/storage/window_block.h"
#include "core/storage/window_rows.h"
#include "core/storage/window_table.h"

namespace headroom {
namespace {

constexpr const char* kFormat4Tables = R"sql(
DROP VIEW windows;
DROP VIEW operations;
DROP VIEW counted_operation;
DROP TABLE day_landmarks;
DROP TABLE day_buckets;
DROP TABLE operation_day;

-- What its days add up to, so that listing capacities reads no day.
ALTER TABLE capacity ADD COLUMN first_timepoint INTEGER;
ALTER TABLE capacity ADD COLUMN end_timepoint INTEGER;
ALTER TABLE capacity ADD COLUMN windows INTEGER;
ALTER TABLE capacity ADD COLUMN last_base_cu REAL;
ALTER TABLE capacity ADD COLUMN start_of_totals INTEGER;
ALTER TABLE capacity ADD COLUMN end_of_totals INTEGER;

-- It counts the changes of a capacity.
ALTER TABLE capacity ADD COLUMN revision INTEGER DEFAULT 0;

ALTER TABLE import ADD COLUMN daily_rows INTEGER DEFAULT 0;
ALTER TABLE import ADD COLUMN names INTEGER DEFAULT 0;
DROP VIEW imports;
CREATE VIEW imports AS
SELECT id AS import_id, name, strftime('%Y-%m-%dT%H:%M:%SZ', at_ms / 1000, 'unixepoch') AS time,
       windows, states, operations, updated, daily_rows, names
FROM import;

CREATE INDEX state_change_in_order ON state_change (capacity, at_ms, state, reason);

-- By the capacity's id and not its key, since they outlast its data.
CREATE TABLE note (
    id INTEGER PRIMARY KEY AUTOINCREMENT, capacity_id TEXT NOT NULL, at_ms INTEGER NOT NULL, to_ms INTEGER,
    text TEXT NOT NULL
);
CREATE INDEX note_time ON note (capacity_id, at_ms);
CREATE VIEW notes AS
SELECT n.id AS note_id, n.capacity_id, coalesce(c.custom_name, c.name, n.capacity_id) AS capacity,
       strftime('%Y-%m-%dT%H:%M:%SZ', at_ms / 1000, 'unixepoch') AS time,
       strftime('%Y-%m-%dT%H:%M:%SZ', to_ms / 1000, 'unixepoch') AS end_time, text
FROM note n LEFT JOIN capacity c ON c.id = n.capacity_id;

ALTER TABLE capacity ADD COLUMN region TEXT;
-- By the capacity's id too. The prices are all NULL where it has the default ones.
CREATE TABLE billing_terms (
    capacity_id TEXT PRIMARY KEY, given_region TEXT, given_sku TEXT, currency TEXT, dated TEXT, per_cu_hour REAL,
    reserved_discount_pct REAL, overage_factor REAL, per_viewer_month REAL
) WITHOUT ROWID;
CREATE TABLE reservation (
    id INTEGER PRIMARY KEY AUTOINCREMENT, size_cu REAL NOT NULL, start_day INTEGER NOT NULL, end_day INTEGER NOT NULL,
    capacity_id TEXT NOT NULL, region TEXT NOT NULL, currency TEXT NOT NULL, per_cu_hour REAL NOT NULL
);
CREATE TABLE department_rule (place INTEGER PRIMARY KEY, workspace TEXT NOT NULL, department TEXT NOT NULL, name TEXT);
-- Each import keeps its own copy, so that it can be taken back. The time is cut to the second.
CREATE TABLE on_demand_snapshot (
    capacity INTEGER, at_ms INTEGER, category TEXT, import_id INTEGER, used_cu_ms REAL NOT NULL, limit_cu_ms REAL,
    PRIMARY KEY (capacity, at_ms, category, import_id)
) WITHOUT ROWID;

-- Times that a source in source_mark has to read again, since they were taken back.
CREATE TABLE source_gap (
    id INTEGER PRIMARY KEY, source TEXT, capacity_id TEXT, start_timepoint INTEGER, end_timepoint INTEGER
);

-- The latest name and SKU that each import gave a capacity. `field` names the column of `capacity`.
CREATE TABLE capacity_naming (
    capacity INTEGER, field TEXT, import_id INTEGER, text TEXT NOT NULL, at_ms INTEGER NOT NULL,
    PRIMARY KEY (capacity, field, import_id)
) WITHOUT ROWID;

-- Earlier formats kept only the latest of all. It goes to the imports that reach its time. Import 0 keeps it too, as
-- the oldest, since what the others said is not known.
WITH latest (capacity, field, text, at_ms) AS (
    SELECT key, 'name', name, named_at_ms FROM capacity WHERE name IS NOT NULL
    UNION ALL SELECT key, 'sku', sku, sized_at_ms FROM capacity WHERE sku IS NOT NULL)
INSERT INTO capacity_naming
SELECT capacity, field, 0, text, 0 FROM latest
UNION ALL
SELECT capacity, field, import_id, text, at_ms FROM latest JOIN import_span USING (capacity)
WHERE at_ms / 30000 >= start_timepoint AND at_ms / 30000 < end_timepoint;
)sql";

void packFormat3Windows(Database& database, std::span<const CapacityKey> capacities, const WorkHooks& hooks) {
    const auto total = static_cast<double>(database.integer("SELECT count(*) FROM window_row").value_or(0));
    const QString doing = Text::tr("Upgrading the store (packing timepoints)");
    double done = 0;
    for (const CapacityKey capacity : capacities) {
        const WindowRows rows = WindowRows::ofFormat3(database, capacity);
        while (const auto first = rows.firstStart()) {
            const TimeRange day = TimeRange::of(dayOf(*first));
            std::vector<WindowRecord> records = rows.records(day);
            // Those are made again.
            std::erase_if(records, [](const WindowRecord& record) { return record.window.source == Source::Derived; });
            done += rows.remove(day); // First, so that the blocks take the room that the rows leave.
            WindowTable(database, capacity).write(records);
            hooks.announce(doing, done / total);
        }
    }
    database.connection().exec("DROP TABLE window_row");
}

} // namespace

void upgradeToFormat4(Database& database, const WorkHooks& /*hooks*/) {
    database.connection().exec(kFormat4Tables);
    database.connection().exec(kSummarySchema);
    createUnpackingTables(database);
    createWindowSchema(database);
    createOperationSchema(database);
    createTotalSchema(database);
}

void packFormat3Rows(Database& database, const WorkHooks& hooks) {
    std::vector<CapacityKey> capacities;
    database.forEachRow("SELECT key FROM capacity", [&](Row& row) { capacities.push_back(row.as<CapacityKey>()); });
    packFormat3Windows(database, capacities, hooks);
    packFormat3Operations(database, capacities, hooks);
}

} // namespace headroom
