#pragma once

#include "core/history/story.h"
#include "ui/charts/figure.h"

namespace headroom {

/// The story of `look.subject` in a range of the window.
Story storyInView(const History& history, TimeRange range, const Look& look, const std::stop_token& stop);
/// Its cost, the cost of a run, and its runs, by day.
Figure storyFigure(const History& history, const Story& story, TimeRange range, const Look& look);

} // namespace headroom
