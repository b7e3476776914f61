#include "core/storage/operation_table.h"

#include "core/storage/database.h"
#include "core/storage/operation_rows.h"

#include <unordered_set>

namespace headroom {

void readActivity(Row& row, Activity& activity) {
    activity.workspaceId = row.bytes();
    activity.workspace = row.bytes();
    activity.itemId = row.bytes();
    activity.item = row.bytes();
    activity.itemKind = row.bytes();
    activity.operationName = row.bytes();
    activity.workload = row.bytes();
    activity.kind = row.as<UsageKind>();
    activity.domain = row.bytes();
    activity.parentDomain = row.bytes();
}

std::vector<Operation> operationsAt(Database& database, CapacityKey capacity, Timepoint timepoint) {
    std::vector<Operation> operations;
    database.forEachRow(
        "SELECT workspace_id, workspace, item_id, item, item_kind, a.operation, workload, a.usage_kind, domain,"
        "  parent_domain, operation_id, u.text, s.text, (SELECT text FROM label WHERE id = activation), rank,"
        "  started_ms, duration_ms, delay_ms, cost_cu_ms, start_timepoint, start_timepoint + span"
        " FROM counted_operation o CROSS JOIN activity a ON a.id = o.activity"
        "  CROSS JOIN label u ON u.id = o.user CROSS JOIN label s ON s.id = o.status"
        " WHERE capacity = ?1 AND rank IN (" +
            operationRanks() +
            ") AND start_timepoint BETWEEN ?3 AND ?2"
            "  AND start_timepoint + span > ?2",
        [&](Row& row) {
            Operation& operation = operations.emplace_back();
            readActivity(row, operation.activity);
            for (std::string* text :
                 {&operation.operationId, &operation.user, &operation.status, &operation.activationId})
                *text = row.bytes();
            operation.source = row.as<Source>();
            operation.startedAt = row.instant();
            operation.durationMs = row.figure();
            operation.delayMs = row.figure();
            operation.costCuMs = row.figure();
            operation.smoothing = row.timeRange();
        },
        capacity, timepoint, timepoint - kTimepointsPerDay);
    return operations;
}

void removeUnusedNames(Database& database) {
    // One pass: SQL would need one for each column.
    std::unordered_set<std::int64_t> activities;
    std::unordered_set<std::int64_t> labels;
    for (const std::string table : {"operation", "superseded_operation"}) {
        database.forEachRow("SELECT activity, user, status, activation, on_demand_category FROM " + table,
                            [&](Row& row) {
                                activities.insert(row.integer());
                                labels.insert({row.integer(), row.integer(), row.integer(), row.integer()});
                            });
    }
    const auto keepOnly = [&](const std::string& table, const std::unordered_set<std::int64_t>& used) {
        std::vector<std::int64_t> ids;
        database.forEachRow("SELECT id FROM " + table, [&](Row& row) { ids.push_back(row.integer()); });
        for (const std::int64_t id : ids) {
            if (!used.contains(id))
                database.run("DELETE FROM " + table + " WHERE id = ?", id);
        }
    };
    keepOnly("activity", activities);
    keepOnly("label", labels);
}

} // namespace headroom
