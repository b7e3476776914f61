#pragma once

#include "core/storage/operation_matching.h"

#include <map>
#include <stop_token>

namespace headroom {

/// Makes each operation count once where it has several versions, by moving rows between the counted and the
/// superseded. Use it inside a Transaction.
class OperationReconciler {
public:
    struct Outcome {
        /// By how many the operations that count have grown; usually they shrink.
        std::int64_t gained = 0;
        /// For each import, how many of its rows gave way to one with other figures.
        std::map<ImportId, std::int64_t> replaced;
        /// The smoothing starts of the rows that were moved.
        TimeRange starts;
    };

    /// It will look at the operations that have a version whose smoothing starts in `starts`. So make it after adding
    /// rows, but before removing any.
    OperationReconciler(Database& database, CapacityKey capacity, TimeRange starts);

    Outcome run(const std::stop_token& stop);

private:
    /// How the versions of one source are grouped, so that all those of one operation are in one group.
    struct Grouping;

    void reconcile(const Grouping& grouping, const std::stop_token& stop);
    std::vector<OperationVersion> versionsIn(const Grouping& grouping, std::int64_t group) const;
    void applyChoice(std::span<const OperationVersion> versions);
    void supersede(const OperationRow& row);

    Database& database_;
    CapacityKey capacity_;
    OperationRows counted_;
    OperationRows superseded_;
    TimeRange starts_;
    /// The first and the last second in which one of the Metrics app's operations in `starts_` began.
    std::int64_t firstAppSecond_ = INT64_MAX;
    std::int64_t lastAppSecond_ = INT64_MIN;
    Outcome outcome_;
};

} // namespace headroom
