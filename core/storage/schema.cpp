#include "core/storage/schema.h"

#include "core/model/error.h"
#include "core/storage/database.h"
#include "core/storage/derived_data.h"
#include "core/storage/schema_4.h"

#include <array>

namespace headroom {
namespace {

// A "timepoint" counts 30-second windows from 1970, and a "day" counts UTC days. NULL is unknown.
constexpr const char* kVersion1 = R"sql(
CREATE TABLE capacity (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    name TEXT, sku TEXT,
    named_at_ms INTEGER, sized_at_ms INTEGER,
    custom_name TEXT,
    simulated INTEGER NOT NULL,
    utc_offset_min INTEGER, utc_offset_import INTEGER
);

CREATE TABLE import (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    at_ms INTEGER NOT NULL,
    windows INTEGER, states INTEGER, operations INTEGER, updated INTEGER
);

-- Where to look for an import's rows.
CREATE TABLE import_span (
    import_id INTEGER, capacity INTEGER, start_timepoint INTEGER, end_timepoint INTEGER,
    PRIMARY KEY (import_id, capacity)
) WITHOUT ROWID;

-- key = capacity << 32 | timepoint. No constraints: they would make every multi-row insert keep a statement journal.
CREATE TABLE window_row (
    key INTEGER PRIMARY KEY, import_id INTEGER, rank INTEGER, breakdown BLOB,
    base_cu REAL, used_cu_ms REAL, interactive_cu_ms REAL, background_cu_ms REAL,
    interactive_preview_cu_ms REAL, background_preview_cu_ms REAL,
    delay_pct REAL, interactive_rejection_pct REAL, background_rejection_pct REAL,
    add_cu_ms REAL, burndown_cu_ms REAL, debt_cu_ms REAL, billed_cu_ms REAL, billing_limit_cu_ms REAL
);

-- What each import said of a window that is merged from several, so that one import can be taken back; and figures
-- that still wait for their window.
CREATE TABLE window_report AS SELECT * FROM window_row;
CREATE INDEX window_report_key ON window_report (key);

CREATE TABLE state_change (
    capacity INTEGER NOT NULL, at_ms INTEGER NOT NULL, state TEXT NOT NULL, reason TEXT NOT NULL,
    import_id INTEGER NOT NULL
);
-- By the second, since a spreadsheet drops the fraction.
CREATE UNIQUE INDEX state_change_once
    ON state_change (capacity, at_ms / 1000, state COLLATE NOCASE, reason COLLATE NOCASE);

CREATE TABLE activity (
    id INTEGER PRIMARY KEY,
    workspace_id TEXT, workspace TEXT, item_id TEXT, item TEXT, item_kind TEXT, operation TEXT, workload TEXT,
    usage_kind INTEGER,
    UNIQUE (item, workspace, operation, item_id, workspace_id, item_kind, workload, usage_kind)
);

-- User names and statuses.
CREATE TABLE label (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);

CREATE TABLE operation (
    capacity INTEGER, rank INTEGER, start_timepoint INTEGER, identity INTEGER,
    span INTEGER, cost_cu_ms REAL, activity INTEGER, user INTEGER, status INTEGER,
    started_ms INTEGER, duration_ms REAL, delay_ms REAL, operation_id TEXT, import_id INTEGER,
    base_cu REAL, usage_kind INTEGER,
    PRIMARY KEY (capacity, rank, start_timepoint, identity)
) WITHOUT ROWID;

-- Operation events (rank 60) cover a time when there are some within the hour before it and the hour after it.
-- There, the Metrics app's operations are the same ones again.
CREATE VIEW counted_operation AS
SELECT * FROM operation o
WHERE o.rank = 60
   OR NOT EXISTS (SELECT 1 FROM operation e WHERE e.capacity = o.capacity AND e.rank = 60
                  AND e.start_timepoint BETWEEN o.start_timepoint - 120 AND o.start_timepoint)
   OR NOT EXISTS (SELECT 1 FROM operation e WHERE e.capacity = o.capacity AND e.rank = 60
                  AND e.start_timepoint BETWEEN o.start_timepoint AND o.start_timepoint + 120);

-- The tables below are derived from those above, in the same transaction.
CREATE TABLE day_landmarks (
    capacity INTEGER, day INTEGER,
    first_timepoint INTEGER, last_timepoint INTEGER, windows INTEGER, last_base_cu REAL,
    needs_states INTEGER, state_dependencies BLOB, spike_candidates BLOB, throttled BLOB, sizes BLOB,
    derived INTEGER,
    PRIMARY KEY (capacity, day)
) WITHOUT ROWID;

-- key = capacity << 32 | level << 24 | day.
CREATE TABLE day_buckets (key INTEGER PRIMARY KEY, buckets BLOB);

-- Billable cost by the day on which its smoothing starts.
CREATE TABLE operation_day (
    capacity INTEGER, day INTEGER, by_activity BLOB, by_user BLOB, PRIMARY KEY (capacity, day)
);

CREATE VIEW capacities AS
SELECT id AS capacity_id, coalesce(custom_name, name, id) AS name, sku, simulated FROM capacity;

CREATE VIEW windows AS
SELECT c.id AS capacity_id, coalesce(c.custom_name, c.name, c.id) AS capacity,
       strftime('%Y-%m-%dT%H:%M:%SZ', (w.key & 0xFFFFFFFF) * 30, 'unixepoch') AS time,
       w.base_cu, w.base_cu * 30 AS budget_cu_s, w.used_cu_ms / 1000 AS used_cu_s,
       w.used_cu_ms / (w.base_cu * 300) AS utilization_pct,
       w.interactive_cu_ms / (w.base_cu * 300) AS interactive_pct,
       w.background_cu_ms / (w.base_cu * 300) AS background_pct,
       w.interactive_preview_cu_ms / 1000 AS interactive_preview_cu_s,
       w.background_preview_cu_ms / 1000 AS background_preview_cu_s,
       w.delay_pct AS interactive_delay_pct, w.interactive_rejection_pct, w.background_rejection_pct,
       w.add_cu_ms / 1000 AS overage_add_cu_s, w.burndown_cu_ms / 1000 AS overage_burndown_cu_s,
       w.debt_cu_ms / 1000 AS overage_total_cu_s, w.billed_cu_ms / 1000 AS overage_billed_cu_s,
       w.rank AS source_rank, w.import_id
FROM capacity c CROSS JOIN window_row w ON w.key >= c.key << 32 AND w.key < (c.key + 1) << 32;

CREATE VIEW states AS
SELECT c.id AS capacity_id, coalesce(c.custom_name, c.name, c.id) AS capacity,
       strftime('%Y-%m-%dT%H:%M:%SZ', s.at_ms / 1000, 'unixepoch') AS time, s.state, s.reason, s.import_id
FROM state_change s JOIN capacity c ON c.key = s.capacity;

CREATE VIEW operations AS
SELECT c.id AS capacity_id, coalesce(c.custom_name, c.name, c.id) AS capacity,
       a.workspace, a.item, a.item_kind, a.operation, u.text AS user, s.text AS status,
       iif(a.usage_kind IN (0, 2), 'interactive', 'background') AS type, a.usage_kind < 2 AS billable,
       strftime('%Y-%m-%dT%H:%M:%SZ', o.started_ms / 1000, 'unixepoch') AS started,
       o.duration_ms / 1000 AS duration_s, o.delay_ms / 1000 AS delay_s, o.cost_cu_ms / 1000 AS total_cu_s,
       strftime('%Y-%m-%dT%H:%M:%SZ', o.start_timepoint * 30, 'unixepoch') AS smoothing_start,
       strftime('%Y-%m-%dT%H:%M:%SZ', (o.start_timepoint + o.span) * 30, 'unixepoch') AS smoothing_end,
       o.operation_id, o.rank AS source_rank, o.import_id
FROM counted_operation o JOIN capacity c ON c.key = o.capacity JOIN activity a ON a.id = o.activity
JOIN label u ON u.id = o.user JOIN label s ON s.id = o.status;

CREATE VIEW imports AS
SELECT id AS import_id, name, strftime('%Y-%m-%dT%H:%M:%SZ', at_ms / 1000, 'unixepoch') AS time,
       windows, states, operations, updated
FROM import;
)sql";

// How far each eventhouse table and watched file has been read, as JSON.
constexpr const char* kVersion2 =
    "CREATE TABLE source_mark (source TEXT PRIMARY KEY, mark TEXT NOT NULL) WITHOUT ROWID";

// Rows that an import had too, but that were stored already.
constexpr const char* kVersion3 = R"sql(
CREATE TABLE repeat (
    capacity INTEGER, timepoint INTEGER, kind INTEGER, identity INTEGER, import_id INTEGER,
    PRIMARY KEY (capacity, timepoint, kind, identity, import_id)
) WITHOUT ROWID;
)sql";

SchemaStep sqlStep(const char* sql) {
    return {.apply = [sql](Database& database, const WorkHooks&) { database.connection().exec(sql); }};
}

} // namespace

std::span<const SchemaStep> schemaSteps() {
    static const std::array kSteps{
        sqlStep(kVersion1), sqlStep(kVersion2), sqlStep(kVersion3),
        SchemaStep{.apply = upgradeToFormat4, .moveRows = packFormat3Rows, .outdatesDerivedData = true}};
    return kSteps;
}

void upgradeSchema(Database& database, int version, const WorkHooks& hooks) {
    const std::span<const SchemaStep> steps = schemaSteps().subspan(static_cast<std::size_t>(version));
    for (const SchemaStep& step : steps)
        step.apply(database, hooks);
    for (const SchemaStep& step : steps) {
        if (step.moveRows)
            step.moveRows(database, hooks);
    }
    if (std::ranges::any_of(steps, &SchemaStep::outdatesDerivedData))
        rebuildDerivedData(database, hooks);
    database.connection().exec("PRAGMA application_id = " + std::to_string(kApplicationId) +
                               "; PRAGMA user_version = " + std::to_string(schemaSteps().size()));
}

} // namespace headroom
