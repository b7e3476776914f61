#pragma once

#include "core/history/frame.h"
#include "ui/charts/figure.h"

namespace headroom {

Pane utilizationPane(const Frame& frame, const Look& look);
/// One series for each threshold line, in their order.
Pane throttlingPane(const Frame& frame, const Look& look);
Pane overagePane(const Frame& frame, const Look& look);

/// A threshold line's name where room is short, such as "10 min".
QString lineTag(std::size_t line);

Extent debtExtent(const Aggregate& values, DebtUnit unit);

} // namespace headroom
