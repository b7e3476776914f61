#pragma once

#include "core/planning/growth/growth_forecast.h"
#include "core/results/table.h"

namespace headroom {

/// The date with its range, or why there is none; then what grows, and what was set aside.
Conclusion forecastConclusion(const GrowthForecast& forecast, const QTimeZone& zone);
/// One row.
Table forecastRecord(const GrowthForecast& forecast, const QTimeZone& zone);

/// For a cell of a table.
QString runningOutText(const GrowthForecast& forecast);

} // namespace headroom
