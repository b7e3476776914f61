#pragma once

#include "core/history/overview.h"
#include "core/results/report_text.h"

namespace headroom {

/// All that a manager reads about all capacities in a range, apart from the chart. It names no users.
ReportText tenantReportTextOf(std::span<const CapacityOverview> overviews, const HistorySource& historyOf,
                              TimeRange range, const ReportTerms& terms, const std::stop_token& stop = {});

} // namespace headroom
