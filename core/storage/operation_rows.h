#pragma once

#include "core/model/capacity.h"
#include "core/model/operation.h"

#include <functional>
#include <vector>

namespace headroom {

class Database;
class Row;

/// Stands for a label that an operation does not have.
inline constexpr std::int32_t kNoLabel = 0;

/// What one import said of an operation, as it is stored: its names are ids.
struct OperationRow {
    Source source = Source::Events;
    TimeRange smoothing;
    std::int64_t identity = 0;
    double costCuMs = 0;
    std::int32_t activity = 0;
    std::int32_t user = 0;
    std::int32_t status = 0;
    std::optional<Instant> startedAt;
    double durationMs = kUnknown;
    double delayMs = kUnknown;
    std::string operationId;
    ImportId import{};
    double baseCu = kUnknown;
    UsageKind kind = UsageKind::Background;
    std::int32_t activation = kNoLabel;
    std::int32_t onDemandCategory = kNoLabel;
    bool hasEventId = false;

    /// Unique among a capacity's rows that count.
    auto key() const { return std::tuple(source, smoothing.start, identity); }
    /// Whether they differ in nothing but their import.
    bool isCopyOf(const OperationRow& other) const;
};

/// Reads all the columns of an operation's row, in the order of its table.
OperationRow readOperationRow(Row& row);

/// One capacity's rows in a table of operations.
class OperationRows {
public:
    enum class Kind : std::uint8_t {
        /// One row for each operation, which everything reads.
        Counted,
        /// Further versions of those operations, which take over when the row that counts is taken back.
        Superseded,
    };
    using Visitor = std::function<void(std::span<const OperationRow>)>;

    OperationRows(Database& database, CapacityKey capacity, Kind kind);

    const std::string& tableName() const { return table_; }

    /// Leaves out rows whose key is taken, and returns how many it added. `onLeftOut` gets each run of rows of which
    /// some were left out.
    std::int64_t insert(std::span<const OperationRow> rows, const Visitor& onLeftOut = {}) const;
    /// The row that has the key of `like`.
    std::optional<OperationRow> find(const OperationRow& like) const;
    void remove(const OperationRow& row) const;
    /// Those of one import, or of all, whose smoothing starts in a range. Returns how many there were.
    int remove(TimeRange starts, std::optional<ImportId> import) const;

private:
    Database& database_;
    CapacityKey capacity_;
    std::string table_;
    std::string findSql_;
};

/// A source's rank, to write into SQL.
inline std::string rankSql(Source source) {
    return std::to_string(static_cast<int>(source));
}

/// The sources of operations, as a list for SQL. Naming them lets a search by time use the table's key.
inline std::string operationRanks() {
    return rankSql(Source::MetricsApp) + ',' + rankSql(Source::Events);
}

} // namespace headroom
