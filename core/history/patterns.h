#pragma once

#include "core/history/history.h"

namespace headroom {

/// One hour on the clock of one local day. When the clocks go back, it lasts two.
struct HourCell {
    QDate date;
    int hour = 0;
    TimeRange range;
    Aggregate values;
};

/// The hours of a range that hold windows, in time order.
std::vector<HourCell> hourCells(const History& history, TimeRange range, const QTimeZone& zone);

/// The usual background load of a week from Monday: the median of its hours.
struct WeekFloor {
    TimeRange range;
    double backgroundPct = 0;
};

std::vector<WeekFloor> weeklyFloors(const History& history, const QTimeZone& zone);

/// The utilization that 95% of a range's averaged windows stay at or below. Exact, though it reads only the windows
/// whose buckets could hold it.
double percentile95Pct(const History& history, TimeRange range);

} // namespace headroom
