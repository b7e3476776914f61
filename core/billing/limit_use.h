#pragma once

#include "core/history/history.h"

namespace headroom {

/// What was billed in the 24 hours up to a time, beside the limit on that.
struct LimitUse {
    struct Point {
        TimeRange range;
        double usedCuMs = 0;
        /// Unknown where the data gives none.
        double limitCuMs = kUnknown;
    };

    /// An on-demand category; nothing for capacity overage.
    std::optional<std::string> category{};
    /// In time order.
    std::vector<Point> points{};
};

/// Capacity overage first, if any was billed, and then each on-demand category that was used. A point is at least
/// `step` long, and has the peak of its time.
std::vector<LimitUse> limitUsesIn(const History& history, TimeRange range, Timepoints step,
                                  const std::stop_token& stop = {});

} // namespace headroom
