#include "core/storage/operation_writer.h"

#include "core/model/tolerance.h"
#include "core/storage/charge_table.h"
#include "core/storage/database.h"
#include "core/storage/operation_identity.h"
#include "core/storage/operation_reconciler.h"
#include "core/storage/repeat_table.h"

namespace headroom {
namespace {

/// Beyond this many names, a cache starts again, so that memory stays bounded.
constexpr std::size_t kCachedNames = 50'000;

template <class Cache, class Key, class Lookup>
std::int32_t cached(Cache& cache, const Key& key, Lookup lookUp) {
    if (const auto found = cache.find(key); found != cache.end())
        return found->second;
    if (cache.size() >= kCachedNames)
        cache.clear();
    return cache.emplace(key, static_cast<std::int32_t>(lookUp().value())).first->second;
}

/// The digest of an event without an id rounds to seconds, so two small operations can share one.
bool isAnotherOperation(const OperationRow& row, const OperationRow& stored) {
    if (row.hasEventId || row.source == Source::MetricsApp)
        return false;
    return row.smoothing != stored.smoothing || kSpellingTolerance.isExceeded(row.costCuMs, stored.costCuMs) ||
           kSpellingTolerance.isExceeded(row.durationMs, stored.durationMs);
}

/// Gives such an operation a key of its own, which is the same in every export.
OperationRow withFinerIdentity(OperationRow row) {
    constexpr std::int64_t kMixer = 7919;
    constexpr std::int64_t kFinerKeys = 50'000'000;
    const auto wholeMsOf = [](double ms) { return std::llround(std::fmod(knownOr(ms, 0), kFinerKeys)); };
    const std::int64_t details =
        (row.smoothing.length().count() * kMixer + wholeMsOf(row.durationMs)) * kMixer + wholeMsOf(row.costCuMs);
    row.identity = identityFrom(row.identity, kFinerKeys + details % kFinerKeys);
    return row;
}

/// What is kept of a batch's rows whose keys were taken.
struct OperationDoubles {
    std::vector<Repeat> repeats;
    /// Those that say something else than the stored row.
    std::vector<OperationRow> variants;
    std::int64_t conflicts = 0;

    void add(const OperationRow& row, const OperationRow& stored) {
        if (!row.isCopyOf(stored))
            variants.push_back(row);
        else if (row.import != stored.import)
            repeats.push_back(Repeat::of(row));
        if (row.hasEventId && kDoubleCuMsTolerance.isExceeded(row.costCuMs, stored.costCuMs))
            ++conflicts;
    }
};

} // namespace

std::int32_t OperationWriter::idOf(const Activity& activity) {
    return cached(activities_, activity, [&] {
        return database_.integer("INSERT INTO activity VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                                 " ON CONFLICT DO UPDATE SET usage_kind = usage_kind RETURNING id",
                                 activity.workspaceId, activity.workspace, activity.itemId, activity.item,
                                 activity.itemKind, activity.operationName, activity.workload, activity.kind,
                                 activity.domain, activity.parentDomain);
    });
}

std::int32_t OperationWriter::idOf(const std::string& label) {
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
    return identityFrom(digest, earlier.value_or(0));
}

std::vector<OperationRow> OperationWriter::sortedRowsOf(CapacityKey capacity, OperationBatch batch) {
    const auto idsOf = [this](const auto& names) {
        std::vector<std::int32_t> ids(names.size());
        std::ranges::transform(names, ids.begin(), [this](const auto& name) { return this->idOf(name); });
        return ids;
    };
    const std::vector<std::int32_t> activityIds = idsOf(batch.activities);
    const std::vector<std::int32_t> labelIds = idsOf(batch.labels);

    // In the table's order, most rows are appended without a search. Of two equal ones, the earlier stays first.
    std::vector<std::tuple<Source, Timepoint, std::int64_t, OperationBatch::Entry*>> sorted;
    sorted.reserve(batch.entries.size());
    for (OperationBatch::Entry& entry : batch.entries)
        sorted.emplace_back(entry.source, entry.smoothing.start, identityOf(capacity, entry), &entry);
    std::ranges::sort(sorted);

    std::vector<OperationRow> rows;
    rows.reserve(sorted.size());
    for (const auto& [source, start, identity, entry] : sorted) {
        rows.push_back({.source = source,
                        .smoothing = entry->smoothing,
                        .identity = identity,
                        .costCuMs = entry->costCuMs,
                        .activity = activityIds[entry->activity],
                        .user = labelIds[entry->user],
                        .status = labelIds[entry->status],
                        .startedAt = entry->startedAt,
                        .durationMs = entry->durationMs,
                        .delayMs = entry->delayMs,
                        .operationId = std::move(entry->operationId),
                        .import = import_,
                        .baseCu = entry->baseCu,
                        .kind = batch.activities[entry->activity].kind,
                        .activation = entry->activation ? labelIds[*entry->activation] : kNoLabel,
                        .onDemandCategory = entry->onDemandCategory ? labelIds[*entry->onDemandCategory] : kNoLabel,
                        .hasEventId = entry->hasEventId});
    }
    return rows;
}

void OperationWriter::add(CapacityKey capacity, OperationBatch batch) {
    if (batch.entries.empty())
        return;
    const TimeRange starts = batch.starts;
    const std::int64_t offered = std::ssize(batch.entries);
    std::vector<OperationRow> rows = sortedRowsOf(capacity, std::move(batch));
    const OperationRows counted(database_, capacity, OperationRows::Kind::Counted);
    OperationDoubles doubles;
    std::vector<OperationRow> displaced;
    const auto noteIfStored = [&](const OperationRow& row) {
        const std::optional<OperationRow> stored = counted.find(row);
        if (stored && isAnotherOperation(row, *stored))
            displaced.push_back(withFinerIdentity(row));
        else if (stored)
            doubles.add(row, *stored);
        return stored.has_value();
    };
    // A new row is quickest inserted unasked, and a double is quickest looked up.
    if (expectsDoubles_)
        std::erase_if(rows, noteIfStored);
    std::int64_t added =
        counted.insert(rows, [&](std::span<const OperationRow> run) { std::ranges::for_each(run, noteIfStored); });
    added += counted.insert(displaced, [&](std::span<const OperationRow> run) {
        for (const OperationRow& row : run)
            doubles.add(row, counted.find(row).value());
    });
    expectsDoubles_ = added < offered / 2;

    RepeatTable(database_, capacity).add(doubles.repeats);
    const std::int64_t variants =
        OperationRows(database_, capacity, OperationRows::Kind::Superseded).insert(doubles.variants);
    Tally& tally = tallies_[capacity];
    tally.offered += offered;
    tally.added += added;
    tally.conflicts += doubles.conflicts;
    if (added + variants > 0)
        tally.changedStarts = tally.changedStarts.joined(starts);
}

WriteCounts OperationWriter::finish(CapacityKey capacity, const std::stop_token& stop) {
    Tally& tally = tallies_[capacity];
    OperationReconciler::Outcome outcome;
    if (!tally.changedStarts.empty()) {
        outcome = OperationReconciler(database_, capacity, tally.changedStarts).run(stop);
        tally.changedStarts = tally.changedStarts.joined(outcome.starts);
        ChargeTable(database_, capacity).refreshSums(tally.changedStarts);
    }
    const std::int64_t gained = std::clamp<std::int64_t>(tally.added + outcome.gained, 0, tally.offered);
    std::int64_t updated = 0;
    for (const auto& [import, rows] : outcome.replaced) {
        if (import != import_)
            updated += rows;
    }
    return {
        .operations = gained, .duplicates = tally.offered - gained, .conflicts = tally.conflicts, .updated = updated};
}

} // namespace headroom
