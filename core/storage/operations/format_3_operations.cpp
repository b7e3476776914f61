#include "core/storage/operations/format_3_operations.h"

#include "core/model/error.h"
#include "core/model/text.h"
#include "core/storage/database.h"
#include "core/storage/operations/daily_sums.h"
#include "core/storage/operations/operation_batch.h"
#include "core/storage/operations/operation_editor.h"

namespace headroom {
namespace {

/// In the table `repeat`.
constexpr int kKindOfRepeatedOperation = 2;

/// Format 3 did not say which events came without an id. Their identity was the digest of their contents, XOR the
/// number of equal rows before them.
bool isMadeOfContents(std::int64_t identity, const Operation& operation) {
    constexpr std::uint64_t kMostEqualRows = 100'000'000;
    std::string contents;
    const auto add = [&](std::string_view part) { contents.append(part).push_back('\0'); };
    add(asciiLowered(operation.operationId));
    add(operation.activity.workspace);
    add(operation.activity.item);
    add(operation.activity.operationName);
    add(operation.user);
    add(std::to_string(operation.startedAt.value_or(Instant()).time_since_epoch() / 1s));
    add(std::to_string(std::llround(knownOr(operation.durationMs, 0) / kMsPerSecond)));
    add(std::to_string(std::llround(toCuS(operation.costCuMs))));
    return static_cast<std::uint64_t>(digestOf(contents) ^ identity) < kMostEqualRows;
}

/// Each operation comes once for its own import, and once for each import that repeated it.
constexpr const char* kOperationsOfHourSql = R"sql(
WITH own AS (SELECT * FROM operation WHERE capacity = ?1 AND rank = ?2 AND start_timepoint >= ?3 AND start_timepoint < ?4)
SELECT version_import, identity, workspace_id, workspace, item_id, item, item_kind, a.operation, workload, a.usage_kind,
       operation_id, u.text, s.text, started_ms, duration_ms, delay_ms, cost_cu_ms, base_cu, start_timepoint,
       start_timepoint + span
FROM (SELECT import_id AS version_import, * FROM own
      UNION ALL
      SELECT r.import_id, own.* FROM repeat r CROSS JOIN operation own
      WHERE r.capacity = ?1 AND r.timepoint >= ?3 AND r.timepoint < ?4 AND r.kind = ?5 AND r.import_id != own.import_id
        AND (own.capacity, own.rank, own.start_timepoint, own.identity) = (?1, ?2, r.timepoint, r.identity)) o
CROSS JOIN activity a ON a.id = o.activity CROSS JOIN label u ON u.id = o.user CROSS JOIN label s ON s.id = o.status
)sql";

void readFormat3Operation(Row& row, Operation& operation) {
    Activity& activity = operation.activity;
    for (std::string* text : {&activity.workspaceId, &activity.workspace, &activity.itemId, &activity.item,
                              &activity.itemKind, &activity.operationName, &activity.workload})
        *text = row.bytes();
    activity.kind = row.as<UsageKind>();
    for (std::string* text : {&operation.operationId, &operation.user, &operation.status})
        *text = row.bytes();
    operation.startedAt = row.instant();
    for (double* figure : {&operation.durationMs, &operation.delayMs, &operation.costCuMs, &operation.baseCu})
        *figure = row.figure();
    operation.smoothing = row.timeRange();
}

std::vector<OperationRow> format3RowsOf(Database& database, CapacityKey capacity, Shelf shelf, NameWriter& names) {
    struct Origin {
        ImportId import{};
        std::optional<std::int64_t> digest;
    };
    std::vector<Origin> origins;
    OperationBatch batch;
    Operation operation;
    operation.source = shelf.source;
    const TimeRange starts = TimeRange::of(shelf.hour);
    database.forEachRow(
        kOperationsOfHourSql,
        [&](Row& row) {
            Origin& origin = origins.emplace_back();
            origin.import = row.as<ImportId>();
            const std::int64_t identity = row.integer();
            readFormat3Operation(row, operation);
            if (shelf.source == Source::Events && !isMadeOfContents(identity, operation))
                origin.digest = identity;
            batch.add(operation);
        },
        capacity, shelf.source, starts.start, starts.end, kKindOfRepeatedOperation);
    std::vector<OperationRow> rows = batch.take(names, {});
    for (std::size_t place = 0; place < rows.size(); ++place) {
        rows[place].import = origins[place].import;
        rows[place].hasEventId = origins[place].digest.has_value();
        rows[place].digest = origins[place].digest.value_or(0);
        rows[place].standing = Standing::Superseded; // They are not new, so none is dropped as a double.
    }
    return rows;
}

/// `onRows` hears how many it has moved, after each hour.
void packCapacity(Database& database, CapacityKey capacity, const std::stop_token& stop,
                  const std::function<void(std::int64_t)>& onRows) {
    NameWriter names(database, capacity);
    OperationEditor editor(database, capacity, names, stop);
    for (const Source source : {Source::Events, Source::MetricsApp}) {
        while (const auto first = database.integer(
                   "SELECT min(start_timepoint) FROM operation WHERE capacity = ? AND rank = ?", capacity, source)) {
            const Shelf shelf{.hour = hourOf(timepointAt(static_cast<std::int32_t>(*first))), .source = source};
            editor.add(shelf.hour, format3RowsOf(database, capacity, shelf, names));
            // As it goes, so that the blocks take the room that the rows leave.
            onRows(database.run("DELETE FROM operation WHERE capacity = ? AND rank = ? AND start_timepoint < ?",
                                capacity, source, TimeRange::of(shelf.hour).end));
        }
    }
    DailySums(database, capacity).refresh(editor.finish().days, stop);
}

} // namespace

void packFormat3Operations(Database& database, std::span<const CapacityKey> capacities, const WorkHooks& hooks) {
    const auto total = static_cast<double>(database.integer("SELECT count(*) FROM operation").value_or(0));
    const QString doing = Text::tr("Upgrading the store (packing operations)");
    double done = 0;
    for (const CapacityKey capacity : capacities) {
        packCapacity(database, capacity, hooks.stop, [&](std::int64_t rows) {
            done += static_cast<double>(rows);
            hooks.announce(doing, done / total);
        });
    }
    database.run("DELETE FROM repeat WHERE kind = ?", kKindOfRepeatedOperation);
    database.connection().exec("DROP TABLE operation; DROP TABLE activity; DROP TABLE label");
}

} // namespace headroom
