#include "core/storage/schema_4.h"

#include "core/model/error.h"
#include "core/storage/database.h"
#include "core/storage/operation_identity.h"
#include "core/storage/repeat_table.h"
#include "core/storage/summary_schema.h"

namespace headroom {
namespace {

// In this text $events and $app stand for the ranks of those sources.
constexpr const char* kFormat4Tables = R"sql(
DROP VIEW operations;
DROP VIEW counted_operation;
DROP TABLE day_landmarks;
DROP TABLE day_buckets;
ALTER TABLE operation_day ADD COLUMN activations BLOB;

ALTER TABLE activity RENAME TO activity_without_domain;
CREATE TABLE activity (
    id INTEGER PRIMARY KEY,
    workspace_id TEXT, workspace TEXT, item_id TEXT, item TEXT, item_kind TEXT, operation TEXT, workload TEXT,
    usage_kind INTEGER, domain TEXT, parent_domain TEXT,
    UNIQUE (item, workspace, operation, item_id, workspace_id, item_kind, workload, usage_kind, domain, parent_domain)
);
INSERT INTO activity SELECT *, '', '' FROM activity_without_domain;
DROP TABLE activity_without_domain;

-- The first two are labels, or 0 for none. An operation with a category is billed on demand.
ALTER TABLE operation ADD COLUMN activation INTEGER DEFAULT 0;
ALTER TABLE operation ADD COLUMN on_demand_category INTEGER DEFAULT 0;
ALTER TABLE operation ADD COLUMN has_event_id INTEGER DEFAULT 1;

-- Reports that do not count while another report of the same operation does. They take over if that is taken back.
CREATE TABLE superseded_operation AS SELECT * FROM operation WHERE 0;
CREATE UNIQUE INDEX superseded_operation_once
    ON superseded_operation (capacity, rank, start_timepoint, identity, import_id, cost_cu_ms, status);

-- The Metrics app's reports of one operation share the second in which it began, but not always their smoothing.
CREATE INDEX app_operation_began ON operation (capacity, coalesce(started_ms / 1000, start_timepoint * 30))
    WHERE rank = $app;
CREATE INDEX superseded_app_operation_began
    ON superseded_operation (capacity, coalesce(started_ms / 1000, start_timepoint * 30)) WHERE rank = $app;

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

constexpr const char* kFormat4Views = R"sql(
-- Operation events cover a time when there are some within the hour before it and the hour after it.
-- There, the Metrics app's operations are the same ones again.
CREATE VIEW distinct_operation AS
SELECT * FROM operation o
WHERE o.rank = $events
   OR NOT EXISTS (SELECT 1 FROM operation e WHERE e.capacity = o.capacity AND e.rank = $events
                  AND e.start_timepoint BETWEEN o.start_timepoint - 120 AND o.start_timepoint
                  AND (e.on_demand_category = 0) = (o.on_demand_category = 0))
   OR NOT EXISTS (SELECT 1 FROM operation e WHERE e.capacity = o.capacity AND e.rank = $events
                  AND e.start_timepoint BETWEEN o.start_timepoint AND o.start_timepoint + 120
                  AND (e.on_demand_category = 0) = (o.on_demand_category = 0));

-- Those that load the capacity.
CREATE VIEW counted_operation AS SELECT * FROM distinct_operation WHERE on_demand_category = 0;

CREATE VIEW named_operation AS
SELECT c.id AS capacity_id, coalesce(c.custom_name, c.name, c.id) AS capacity,
       a.workspace, a.item, a.item_kind, a.operation, u.text AS user, s.text AS status,
       iif(a.usage_kind IN (0, 2), 'interactive', 'background') AS type, a.usage_kind < 2 AS billable,
       strftime('%Y-%m-%dT%H:%M:%SZ', o.started_ms / 1000, 'unixepoch') AS started,
       o.duration_ms / 1000 AS duration_s, o.delay_ms / 1000 AS delay_s, o.cost_cu_ms / 1000 AS total_cu_s,
       strftime('%Y-%m-%dT%H:%M:%SZ', o.start_timepoint * 30, 'unixepoch') AS smoothing_start,
       strftime('%Y-%m-%dT%H:%M:%SZ', (o.start_timepoint + o.span) * 30, 'unixepoch') AS smoothing_end,
       o.operation_id, o.rank AS source_rank, o.import_id,
       nullif(a.domain, '') AS domain, nullif(a.parent_domain, '') AS parent_domain,
       (SELECT text FROM label WHERE id = o.activation) AS activation_id, o.on_demand_category
FROM distinct_operation o JOIN capacity c ON c.key = o.capacity JOIN activity a ON a.id = o.activity
JOIN label u ON u.id = o.user JOIN label s ON s.id = o.status;

CREATE VIEW operations AS
SELECT capacity_id, capacity, workspace, item, item_kind, operation, user, status, type, billable, started, duration_s,
       delay_s, total_cu_s, smoothing_start, smoothing_end, operation_id, source_rank, import_id,
       domain, parent_domain, activation_id
FROM named_operation WHERE on_demand_category = 0;

CREATE VIEW on_demand_operations AS
SELECT capacity_id, capacity, workspace, item, item_kind, operation, user, status, type, billable, started, duration_s,
       delay_s, total_cu_s, smoothing_start, smoothing_end, operation_id, source_rank, import_id,
       domain, parent_domain, activation_id,
       (SELECT nullif(text, '') FROM label WHERE id = on_demand_category) AS category
FROM named_operation WHERE on_demand_category != 0;
)sql";

std::string withRanks(const char* sql) {
    QString text(sql);
    text.replace("$events", QString::number(static_cast<int>(Source::Events)));
    text.replace("$app", QString::number(static_cast<int>(Source::MetricsApp)));
    return text.toStdString();
}

/// Format 3 did not say which operations came without an event id. They are those whose identity is made of contents.
void markOperationsWithoutEventId(Database& database, const UpgradeHooks& hooks) {
    constexpr std::int64_t kRowsPerAnnouncement = 4096;
    const auto total = static_cast<double>(database.integer("SELECT count(*) FROM operation").value_or(0));
    database.connection().exec("CREATE TEMP TABLE without_event_id (capacity, rank, start_timepoint, identity)");
    OperationHasher hasher;
    Operation operation;
    std::int64_t done = 0;
    database.forEachRow(
        "SELECT capacity, rank, start_timepoint, identity, workspace, item, a.operation, u.text, operation_id,"
        "  started_ms, duration_ms, cost_cu_ms"
        " FROM operation o CROSS JOIN activity a ON a.id = o.activity CROSS JOIN label u ON u.id = o.user",
        [&](Row& row) {
            if (done++ % kRowsPerAnnouncement == 0)
                hooks.announce(Text::tr("Upgrading the store (reading operations)"), static_cast<double>(done) / total);
            const std::int64_t capacity = row.integer();
            operation.source = row.as<Source>();
            const Timepoint start = row.timepoint();
            const std::int64_t identity = row.integer();
            operation.activity.workspace = row.bytes();
            operation.activity.item = row.bytes();
            operation.activity.operationName = row.bytes();
            operation.user = row.bytes();
            operation.operationId = row.bytes();
            operation.startedAt = row.instant();
            operation.durationMs = row.figure();
            operation.costCuMs = row.figure();
            if (isIdentityOf(hasher.digestOf(operation), identity))
                database.run("INSERT INTO without_event_id VALUES (?, ?, ?, ?)", capacity, operation.source, start,
                             identity);
        });
    database.connection().exec("UPDATE operation SET has_event_id = 0"
                               " WHERE (capacity, rank, start_timepoint, identity) IN (SELECT * FROM without_event_id);"
                               "DROP TABLE without_event_id");
}

/// Format 3 had one kind of repeat for the operations of both sources.
void markRepeatsOfAppOperations(Database& database) {
    database.run(
        "UPDATE repeat AS r SET kind = ? WHERE kind = ? AND EXISTS (SELECT 1 FROM operation o"
        " WHERE (o.capacity, o.rank, o.start_timepoint, o.identity) = (r.capacity, ?, r.timepoint, r.identity))",
        Repeat::Kind::AppOperation, Repeat::Kind::Operation, Source::MetricsApp);
}

} // namespace

void upgradeToFormat4(Database& database, const UpgradeHooks& hooks) {
    database.connection().exec(withRanks(kFormat4Tables));
    database.connection().exec(kSummarySchema);
    database.connection().exec(withRanks(kFormat4Views));
    markOperationsWithoutEventId(database, hooks);
    markRepeatsOfAppOperations(database);
}

} // namespace headroom
