#pragma once

#include "core/model/timepoint.h"

#include <vector>

namespace headroom {

struct Tick {
    double position = 0;
    QString label;
};

/// At most about `most` ticks, positioned in timepoints, on round times of `zone`: its hours, midnights, Mondays or
/// months, whatever daylight saving does.
std::vector<Tick> timeTicks(TimeRange range, const QTimeZone& zone, int most);

/// The same in the middle of whole months, for a bar each.
std::vector<Tick> midMonthTicks(TimeRange range, const QTimeZone& zone, int most);

/// Round values from `low` to `high`, or powers of ten. Labels give a value's size, never in E-notation.
std::vector<Tick> valueTicks(double low, double high, bool logarithmic, int most, const QString& suffix);

} // namespace headroom
