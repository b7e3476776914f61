#include "core/storage/operation_table.h"

#include "core/storage/bulk_insert.h"
#include "core/storage/repeat_table.h"

namespace headroom {
namespace {

/// Beyond this many names, a cache starts again, so that memory stays bounded.
constexpr std::size_t kCachedNames = 50'000;

template <class Cache, class Key, class Lookup>
std::int64_t cached(Cache& cache, const Key& key, Lookup lookUp) {
    if (const auto found = cache.find(key); found != cache.end())
        return found->second;
    if (cache.size() >= kCachedNames)
        cache.clear();
    return cache.emplace(key, lookUp().value()).first->second;
}

} // namespace

std::int64_t OperationWriter::idOf(const Activity& a) {
    return cached(activities_, a, [&] {
        return database_.integer("INSERT INTO activity VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                                 " ON CONFLICT DO UPDATE SET usage_kind = usage_kind RETURNING id",
                                 a.workspaceId, a.workspace, a.itemId, a.item, a.itemKind, a.operationName, a.workload,
                                 a.kind, a.domain, a.parentDomain);
    });
}

std::int64_t OperationWriter::idOf(const std::string& label) {
    return cached(labels_, label, [&] {
        return database_.integer(
            "INSERT INTO label VALUES (NULL, ?) ON CONFLICT DO UPDATE SET text = text RETURNING id", label);
    });
}

std::int64_t OperationWriter::identityOf(CapacityKey capacity, const OperationBatch::Entry& operation) {
    const std::int64_t digest = operation.digest;
    if (!operation.anonymous)
        return digest;
    // The nth of several equal rows is the same operation as the nth in another export.
    if (!std::exchange(countsAnonymous_, true))
        database_.connection().exec("CREATE TEMP TABLE IF NOT EXISTS seen (digest INTEGER PRIMARY KEY, times INTEGER);"
                                    "DELETE FROM seen");
    const auto earlier =
        database_.integer("INSERT INTO seen VALUES (?, 0) ON CONFLICT DO UPDATE SET times = times + 1 RETURNING times",
                          digest ^ static_cast<std::int64_t>(capacity));
    return digest ^ earlier.value_or(0);
}

std::int64_t OperationWriter::add(CapacityKey capacity, const OperationBatch& batch) {
    const auto idsOf = [this](const auto& names) {
        std::vector<std::int64_t> ids(names.size());
        std::ranges::transform(names, ids.begin(), [this](const auto& name) { return this->idOf(name); });
        return ids;
    };
    const std::vector<std::int64_t> activityIds = idsOf(batch.activities);
    const std::vector<std::int64_t> labelIds = idsOf(batch.labels);

    // In the table's order, most rows are appended without a search. Of two equal ones, the earlier stays first.
    using Keyed = std::tuple<Source, Timepoint, std::int64_t, const OperationBatch::Entry*>;
    std::vector<Keyed> sorted;
    sorted.reserve(batch.entries.size());
    for (const OperationBatch::Entry& o : batch.entries)
        sorted.emplace_back(o.source, o.smoothing.start, identityOf(capacity, o), &o);
    std::ranges::sort(sorted);
    const std::int64_t added =
        insertRows<Keyed>(database_, "INSERT OR IGNORE INTO operation", sorted, [&](const Keyed& keyed) {
            const auto& [source, start, identity, o] = keyed;
            return std::tuple(capacity, source, indexOf(start), identity, o->smoothing.length().count(), o->costCuMs,
                              activityIds[o->activity], labelIds[o->user], labelIds[o->status], o->startedAt,
                              o->durationMs, o->delayMs, std::string_view(o->operationId), import_, o->baseCu,
                              batch.activities[o->activity].kind, o->activation ? labelIds[*o->activation] : 0,
                              o->onDemandCategory ? labelIds[*o->onDemandCategory] : 0, o->hasEventId);
        });
    const RepeatTable table(database_, capacity);
    if (added == std::ssize(sorted) || !table.othersReach(batch.starts, import_))
        return added;
    // Which were there already is not known, so all are noted; an import's repeat of its own row does no harm.
    std::vector<Repeat> repeats;
    repeats.reserve(sorted.size());
    for (const auto& [source, start, identity, o] : sorted)
        repeats.push_back({start, Repeat::Kind::Operation, identity, import_});
    table.add(repeats);
    return added;
}

void readActivity(Row& row, Activity& a) {
    for (std::string* text :
         {&a.workspaceId, &a.workspace, &a.itemId, &a.item, &a.itemKind, &a.operationName, &a.workload})
        *text = row.bytes();
    a.kind = row.as<UsageKind>();
    a.domain = row.bytes();
    a.parentDomain = row.bytes();
}

std::vector<Operation> operationsAt(Database& database, CapacityKey capacity, Timepoint timepoint) {
    std::vector<Operation> operations;
    database.forEachRow(
        "SELECT workspace_id, workspace, item_id, item, item_kind, a.operation, workload, a.usage_kind, domain,"
        "  parent_domain, operation_id,"
        "  u.text, s.text, rank, started_ms, duration_ms, delay_ms, cost_cu_ms, start_timepoint, start_timepoint + span"
        " FROM counted_operation o CROSS JOIN activity a ON a.id = o.activity"
        "  CROSS JOIN label u ON u.id = o.user CROSS JOIN label s ON s.id = o.status"
        " WHERE capacity = ?1 AND rank IN (" +
            operationRanks() +
            ") AND start_timepoint BETWEEN ?2 - 2880 AND ?2"
            "  AND start_timepoint + span > ?2",
        [&](Row& row) {
            Operation& o = operations.emplace_back();
            readActivity(row, o.activity);
            for (std::string* text : {&o.operationId, &o.user, &o.status})
                *text = row.bytes();
            o.source = row.as<Source>();
            o.startedAt = row.instant();
            o.durationMs = row.figure();
            o.delayMs = row.figure();
            o.costCuMs = row.figure();
            o.smoothing = {row.timepoint(), row.timepoint()};
        },
        capacity, timepoint);
    return operations;
}

void removeUnusedNames(Database& database) {
    database.run("DELETE FROM activity WHERE id NOT IN (SELECT activity FROM operation)");
    database.run("DELETE FROM label WHERE id NOT IN (SELECT user FROM operation UNION SELECT status FROM operation"
                 " UNION SELECT activation FROM operation UNION SELECT on_demand_category FROM operation)");
}

} // namespace headroom
