#pragma once

#include "core/history/overview.h"
#include "core/results/comparison_results.h"
#include "ui/charts/figure.h"

namespace headroom {

/// A range beside what `look.comparedWith` asks for, on the range's time axis.
struct SideBySide {
    ComparedSides sides;
    Figure figure;

    static SideBySide of(const History& history, TimeRange range, const Look& look, int width);
};

/// The average utilization of the first few capacities, a line each.
Figure tenantFigure(std::span<const CapacityOverview> overviews, const HistorySource& historyOf, TimeRange range,
                    const Look& look, int width);

} // namespace headroom
