#pragma once

#include "core/history/consumers.h"
#include "ui/charts/figure.h"

/// Each reads the store on any thread. `width` is the logical pixels that the time axis gets.
namespace headroom {

QString loadChartTitle(Dimension by);
/// Average billable load, stacked by the largest consumers of `look.stackedBy`.
Figure loadFigure(const History& history, TimeRange range, const Look& look, int width,
                  const std::stop_token& stop = {});
/// The last seven days of the range, over the same days `look.weeksBack` weeks before.
Figure weekOverlayFigure(const History& history, TimeRange range, const Look& look, int width);
/// The usual background load of each week of the whole history.
Figure floorFigure(const History& history, TimeRange range, const Look& look, int width);

/// One consumer's average share of the capacity, to lay over a utilization pane.
Series consumerSeries(const History& history, TimeRange range, const Consumer& consumer, const Look& look, int width,
                      const std::stop_token& stop = {});

/// The drawn values at a timepoint, for figures that show averages or several times at once.
Readout readoutOf(const Figure& figure, Timepoint at);

} // namespace headroom
