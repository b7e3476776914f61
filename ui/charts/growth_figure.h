#pragma once

#include "core/planning/growth/growth_forecast.h"
#include "ui/charts/figure.h"
#include "ui/charts/picture.h"

namespace headroom {

/// What each past day needed of the SKU, and beyond today what each week's busiest day will, with a band.
Figure growthFigure(const GrowthForecast& forecast, const Look& look);
Picture growthPicture(const History& history, const ChartRequest& request, const std::stop_token& stop);

} // namespace headroom
