#pragma once

#include "core/model/capacity.h"
#include "core/model/operation.h"
#include "core/model/text.h"
#include "core/storage/operation_rows.h"

#include <functional>
#include <unordered_map>

namespace headroom {

class Database;

/// A stored operation with its names as ids, which is light enough to read by the million.
struct Charge {
    TimeRange smoothing;
    double costCuMs = 0;
    std::int32_t activity = 0;
    std::int32_t user = 0;
    UsageKind kind = UsageKind::Background;
    /// The rest is read only by ChargeTable::forEachInFull.
    std::int32_t status = 0;
    std::optional<Instant> startedAt{};
    double durationMs = kUnknown;
    double delayMs = kUnknown;
    double baseCu = kUnknown;
    /// The label of its `activationId`.
    std::int32_t activation = kNoLabel;
};

/// A time in which a capacity ran without a pause, as far as its operations' `activationId` shows it.
struct Activation {
    /// The first and the last smoothing start of its operations.
    Timepoint firstCharged;
    Timepoint lastCharged;

    bool operator==(const Activation&) const = default;
};

/// What the ids in charges stand for.
struct OperationNames {
    std::unordered_map<std::int32_t, Activity> activities;
    std::unordered_map<std::int32_t, std::string> labels;

    static OperationNames load(Database& database);
    bool isRejection(std::int32_t status) const { return containsIgnoringCase(labels.at(status), "reject"); }
};

/// The billable cost of the operations of one activity or user whose smoothing starts on one day.
struct CostSum {
    std::int32_t id = 0;
    /// Those that cost anything.
    std::int32_t operations = 0;
    double costCuMs = 0;
};

/// Reads the operations that load one capacity in bulk, and keeps their daily sums. `starts` is a range of smoothing
/// starts.
class ChargeTable {
public:
    enum class Party : std::uint8_t { Activity, User };
    using Visitor = std::function<void(const Charge&)>;

    ChargeTable(Database& database, CapacityKey capacity) : database_(database), capacity_(capacity) {}

    void forEach(TimeRange starts, const Visitor& visit) const;
    /// Only those of some activities or users.
    void forEachOf(Party party, const std::vector<std::int32_t>& ids, TimeRange starts, const Visitor& visit) const;
    void forEachInFull(TimeRange starts, const Visitor& visit) const;

    /// The days in `range` on which some operation's smoothing starts.
    std::vector<Day> days(TimeRange range) const;
    std::vector<CostSum> sums(Party party, Day day) const;
    /// Ordered by their first charge. They are kept with the daily sums, so no operation is read.
    std::vector<Activation> activations() const;

    /// Makes the sums again after the operations in `starts` have changed.
    void refreshSums(TimeRange starts) const;
    /// The days of `starts` that have any stored operation, found without the sums.
    std::vector<Day> daysWithRows(TimeRange starts) const;
    /// Adds the sums of a day that has none.
    void writeSums(Day day) const;

private:
    Database& database_;
    CapacityKey capacity_;
};

} // namespace headroom
