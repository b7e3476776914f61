#include "core/storage/operation_rows.h"

#include "core/model/tolerance.h"
#include "core/storage/bulk_insert.h"

namespace headroom {
namespace {

/// Without the plus, SQLite plans the statement again for each run, to see whether the rank suits a partial index.
constexpr const char* kWhereOperationKey = " WHERE capacity = ? AND rank = +? AND start_timepoint = ? AND identity = ?";

} // namespace

bool OperationRow::isCopyOf(const OperationRow& other) const {
    const auto exactFields = [](const OperationRow& row) {
        return std::tie(row.source, row.smoothing, row.identity, row.costCuMs, row.activity, row.user, row.status,
                        row.startedAt, row.operationId, row.activation, row.onDemandCategory);
    };
    return exactFields(*this) == exactFields(other) && isSameFigure(durationMs, other.durationMs) &&
           isSameFigure(delayMs, other.delayMs) && isSameFigure(baseCu, other.baseCu);
}

OperationRow readOperationRow(Row& row) {
    OperationRow read;
    row.skip(); // The capacity.
    read.source = row.as<Source>();
    read.smoothing.start = row.timepoint();
    read.identity = row.integer();
    read.smoothing.end = read.smoothing.start + Timepoints(row.integer());
    read.costCuMs = row.figure();
    read.activity = row.as<std::int32_t>();
    read.user = row.as<std::int32_t>();
    read.status = row.as<std::int32_t>();
    read.startedAt = row.instant();
    read.durationMs = row.figure();
    read.delayMs = row.figure();
    read.operationId = row.bytes();
    read.import = row.as<ImportId>();
    read.baseCu = row.figure();
    read.kind = row.as<UsageKind>();
    read.activation = row.as<std::int32_t>();
    read.onDemandCategory = row.as<std::int32_t>();
    read.hasEventId = row.integer() != 0;
    return read;
}

OperationRows::OperationRows(Database& database, CapacityKey capacity, Kind kind)
    : database_(database), capacity_(capacity), table_(kind == Kind::Counted ? "operation" : "superseded_operation"),
      findSql_("SELECT * FROM " + table_ + kWhereOperationKey) {}

std::int64_t OperationRows::insert(std::span<const OperationRow> rows, const Visitor& onLeftOut) const {
    const auto valuesOf = [this](const OperationRow& row) {
        return std::tuple(capacity_, row.source, indexOf(row.smoothing.start), row.identity,
                          row.smoothing.length().count(), row.costCuMs, row.activity, row.user, row.status,
                          row.startedAt, row.durationMs, row.delayMs, std::string_view(row.operationId), row.import,
                          row.baseCu, row.kind, row.activation, row.onDemandCategory, row.hasEventId);
    };
    return insertRows<OperationRow>(database_, "INSERT OR IGNORE INTO " + table_, rows, valuesOf, onLeftOut);
}

std::optional<OperationRow> OperationRows::find(const OperationRow& like) const {
    std::optional<OperationRow> found;
    database_.forEachRow(
        findSql_, [&](Row& row) { found = readOperationRow(row); }, capacity_, like.source, like.smoothing.start,
        like.identity);
    return found;
}

void OperationRows::remove(const OperationRow& row) const {
    database_.run("DELETE FROM " + table_ + kWhereOperationKey + " AND import_id = ? AND cost_cu_ms = ? AND status = ?",
                  capacity_, row.source, row.smoothing.start, row.identity, row.import, row.costCuMs, row.status);
}

int OperationRows::remove(TimeRange starts, std::optional<ImportId> import) const {
    return database_.run(
        "DELETE FROM " + table_ + " WHERE capacity = ? AND rank IN (" + operationRanks() +
            ") AND start_timepoint >= ? AND start_timepoint < ? AND import_id = coalesce(?, import_id)",
        capacity_, starts.start, starts.end, import);
}

} // namespace headroom
