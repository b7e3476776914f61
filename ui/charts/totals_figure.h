#pragma once

#include "ui/charts/figure.h"

namespace headroom {

/// The daily totals of a range, stacked by the largest consumers of `look.stackedBy`; or, if one of those is in focus,
/// by that one and the rest.
Figure totalsFigure(const History& history, TimeRange range, const Look& look, int width);

} // namespace headroom
