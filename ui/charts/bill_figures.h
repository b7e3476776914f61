#pragma once

#include "core/billing/bill.h"
#include "ui/charts/figure.h"
#include "ui/charts/picture.h"

namespace headroom {

/// A bar for each month, stacked by what was billed, with a pane for each currency.
Figure billFigure(std::span<const Bill> months, const Look& look);
/// Capacity overage and each on-demand category over 24 hours, against its limit.
Figure limitsFigure(const History& history, TimeRange range, const Look& look, int width, const std::stop_token& stop);

/// The same, for export.
Picture billPicture(const History& history, const ChartRequest& request, const std::stop_token& stop);
Picture limitsPicture(const History& history, const ChartRequest& request, const std::stop_token& stop);

} // namespace headroom
