#pragma once

#include "core/history/consumers.h"
#include "core/history/drill_down.h"
#include "ui/models/table.h"

namespace headroom {

/// A timepoint's usage by workload and type.
Table workloadTable(const TimepointDetail& detail);
/// A range's usage by workload and type.
Table workloadTable(const History& history, TimeRange range);

/// The operations that are smoothed into a timepoint.
Table operationTable(const History& history, const TimepointDetail& detail);

/// The same, added up.
Table groupedOperationTable(const History& history, const TimepointDetail& detail, Dimension by);

/// A longer range is cut to its busiest timepoints.
inline constexpr std::size_t kMostTimepointRows = 100'000;
/// A range's timepoints. The first column is their time.
Table timepointTable(const History& history, TimeRange range, const std::stop_token& stop);

} // namespace headroom
