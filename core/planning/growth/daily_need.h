#pragma once

#include "core/history/history.h"

namespace headroom {

/// The smallest size on which one day's load would have throttled nobody. It is any number of CU, not a SKU's.
struct DailyNeed {
    Day day;
    double cu = 0;
};

struct DailyNeeds {
    /// Of the whole days that are recorded well enough, in order.
    std::vector<DailyNeed> days{};
    /// The size to compare with: the latest or, where it is scaled up and down each week, the largest. A day's need is
    /// then that of the largest, with the others in proportion.
    double baseCu = 0;
    bool isScaled = false;

    static DailyNeeds of(const History& history, TimeRange range, const QTimeZone& zone, const std::stop_token& stop);
};

} // namespace headroom
