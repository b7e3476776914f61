#pragma once

#include "core/storage/operations/operation_row.h"
#include <set>
#include <stop_token>

namespace headroom {

/// The charges of one item, user or operation whose smoothing starts on one day.
struct CostSum {
    NameNumber name = kNoName;
    Timepoint lastStart;
    double billableCuMs = 0;
};

/// A day on which the smoothing of some charge starts.
struct OperationDay {
    Day day;
    /// From the first start to the last.
    TimeRange starts;
    /// Where the last smoothing ends.
    Timepoint smoothedUntil;
};

/// A time in which a capacity ran without a pause, as far as its operations' `activationId` shows it.
struct Activation {
    /// The first and the last smoothing start of its operations.
    Timepoint firstCharged;
    Timepoint lastCharged;

    bool operator==(const Activation&) const = default;
};

/// What one capacity's charges come to on each day.
class DailySums {
public:
    DailySums(Database& database, CapacityKey capacity) : database_(database), capacity_(capacity) {}

    /// In order.
    std::vector<OperationDay> days(TimeRange range) const;
    /// For any kind but Code, in the order of the numbers.
    std::vector<CostSum> sums(NameKind kind, Day day) const;
    /// The whole cost of the charges that start in a range, billable or not, to the quarter of an hour.
    double costCuMs(TimeRange starts) const;
    /// Ordered by their first charge.
    std::vector<Activation> activations() const;

    /// Makes some days' sums again from their charges.
    void refresh(const std::set<Day>& days, const std::stop_token& stop) const;
    void remove(TimeRange days) const;

private:
    void refresh(Day day) const;
    std::int64_t keyOf(NameKind kind, Day day) const;

    Database& database_;
    CapacityKey capacity_;
};

} // namespace headroom
