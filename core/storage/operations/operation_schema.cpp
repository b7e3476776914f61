#include "core/storage/operations/operation_schema.h"

#include "core/storage/database.h"
#include "core/storage/operations/blocks.h"
#include "core/storage/operations/name_sql.h"
#include "core/storage/unpacking_sql.h"

namespace headroom {
namespace {

constexpr const char* kOperationTables = R"sql(
-- blocks.h has the key and the packing. `activation` and `on_demand_category` are numbers of names, or 0.
CREATE TABLE charge_block (
    key INTEGER PRIMARY KEY, standing INTEGER, import_id INTEGER, has_event_id INTEGER, activation INTEGER,
    on_demand_category INTEGER, base_cu REAL, day_begun INTEGER, first_item INTEGER, last_item INTEGER, charges BLOB
);
CREATE INDEX block_items ON charge_block (key, first_item, last_item);
CREATE INDEX on_demand_block ON charge_block (key) WHERE on_demand_category != 0;
CREATE TABLE detail_block (key INTEGER PRIMARY KEY, details BLOB, operation_ids BLOB);
CREATE TABLE copy_block (key INTEGER PRIMARY KEY, copies BLOB);
-- Only the Metrics app's blocks have a day_begun.
CREATE INDEX app_block ON charge_block (key, day_begun) WHERE day_begun NOT NULL;
CREATE INDEX app_block_begun ON charge_block (day_begun, key) WHERE day_begun NOT NULL;

-- names.h has the key. An empty name is NULL.
CREATE TABLE name (key INTEGER PRIMARY KEY, text BLOB);
CREATE TABLE name_use (key INTEGER PRIMARY KEY, uses BLOB);

-- By the day on which the smoothing starts.
CREATE TABLE operation_day (
    capacity INTEGER, day INTEGER, first_start INTEGER, end_of_starts INTEGER, smoothed_until INTEGER, activations BLOB,
    quarter_hour_costs BLOB, PRIMARY KEY (capacity, day)
) WITHOUT ROWID;
-- Its key is a name's, with the day for the number.
CREATE TABLE operation_sums (key INTEGER PRIMARY KEY, sums BLOB);
)sql";

const PackedSql kChargeSql{.column = "charges", .recordBytes = sizeof(PackedCharge)};
const PackedSql kDetailSql{.column = "details", .recordBytes = sizeof(PackedDetail)};

QString chargeIntegerSql(std::size_t offset, std::size_t bytes) {
    return inBlockSql("charge_block", kChargeSql.integer(offset, bytes));
}

QString detailIntegerSql(std::size_t offset, std::size_t bytes) {
    return inBlockSql("detail_block", kDetailSql.integer(offset, bytes));
}

QString chargeItemSql(std::string_view ItemNames::* field) {
    return itemFieldSql(chargeIntegerSql(offsetof(PackedCharge, item), sizeof(NameNumber)), field);
}

/// The columns that both views have, in their order.
std::vector<ViewColumn> operationViewColumns() {
    const auto nameOfCharge = [](NameKind kind, std::size_t offset) {
        return nameSql(kind, chargeIntegerSql(offset, sizeof(NameNumber)));
    };
    const auto isKind = [](UsageKind one, UsageKind other) {
        return QString("%1 IN (%2, %3)")
            .arg(chargeIntegerSql(offsetof(PackedCharge, kind), sizeof(UsageKind)))
            .arg(static_cast<int>(one))
            .arg(static_cast<int>(other));
    };
    constexpr std::size_t kBytesOfPlausibleTime = 6;
    const QString startS =
        QString("(b.key >> %1 & %2) * 3600 + 30 * ").arg(BlockKeys::kHourShift).arg(BlockKeys::kHourMask) +
        chargeIntegerSql(offsetof(PackedCharge, timepointOfHour), 1);
    const QString smoothing = chargeIntegerSql(offsetof(PackedCharge, smoothingTimepoints), sizeof(std::uint16_t));
    const QString startedMs = detailIntegerSql(offsetof(PackedDetail, startedMs), kBytesOfPlausibleTime);
    return {
        {"workspace", chargeItemSql(&ItemNames::workspace)},
        {"item", chargeItemSql(&ItemNames::item)},
        {"item_kind", chargeItemSql(&ItemNames::itemKind)},
        {"operation", nameOfCharge(NameKind::Operation, offsetof(PackedCharge, operation))},
        {"user", nameOfCharge(NameKind::User, offsetof(PackedCharge, user))},
        {"status", nameSql(NameKind::Code, detailIntegerSql(offsetof(PackedDetail, status), sizeof(NameNumber)))},
        {"type",
         "iif(" + isKind(UsageKind::Interactive, UsageKind::InteractivePreview) + ", 'interactive', 'background')"},
        {"billable", isKind(UsageKind::Interactive, UsageKind::Background)},
        {"started", isoTimeSql("nullif(" + startedMs + ", 0) / 1000")},
        {"duration_s", inBlockSql("detail_block", kDetailSql.figure(offsetof(PackedDetail, durationMs))) + " / 1000"},
        {"delay_s", inBlockSql("detail_block", kDetailSql.figure(offsetof(PackedDetail, delayMs))) + " / 1000"},
        {"total_cu_s", inBlockSql("charge_block", kChargeSql.figure(offsetof(PackedCharge, costCuMs))) + " / 1000"},
        {"smoothing_start", isoTimeSql(startS)},
        {"smoothing_end", isoTimeSql(startS + " + 30 * " + smoothing)},
        {"operation_id",
         inBlockSql("detail_block",
                    QString("CAST(coalesce(substr(operation_ids, 1 + %1, %2), '') AS TEXT)")
                        .arg(kDetailSql.integer(offsetof(PackedDetail, idOffset), sizeof(std::uint16_t)),
                             kDetailSql.integer(offsetof(PackedDetail, idBytes), sizeof(std::uint16_t))))},
        {"source_rank", QString("CAST(iif(b.day_begun IS NULL, %1, %2) AS INTEGER)")
                            .arg(static_cast<int>(Source::Events))
                            .arg(static_cast<int>(Source::MetricsApp))},
        {"import_id", "b.import_id"},
        {"domain", "nullif(" + chargeItemSql(&ItemNames::domain) + ", '')"},
        {"parent_domain", "nullif(" + chargeItemSql(&ItemNames::parentDomain) + ", '')"},
        {"activation_id", nameSql(NameKind::Code, "b.activation")},
    };
}

} // namespace

void createOperationSchema(Database& database) {
    database.connection().exec(kOperationTables);
    const QString counted = QString("b.standing = %1").arg(static_cast<int>(Standing::Counted));
    UnpackingView view{.name = "operations",
                       .blockTable = "charge_block",
                       .capacityShift = BlockKeys::kCapacityShift,
                       .rowCountSql = QString("length(b.charges) / %1").arg(sizeof(PackedCharge)),
                       .conditionSql = counted + " AND b.on_demand_category = 0",
                       .columns = operationViewColumns()};
    view.create(database);

    view.name = "on_demand_operations";
    view.conditionSql = counted + " AND b.on_demand_category != 0";
    view.columns.push_back({"category", "nullif(" + nameSql(NameKind::Code, "b.on_demand_category") + ", '')"});
    view.create(database);
}

} // namespace headroom
