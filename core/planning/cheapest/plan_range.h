#pragma once

#include "core/billing/accounts.h"

namespace headroom {

/// A load is held in memory, so a range is cut to its last year.
inline constexpr Timepoints kLongestPlannedRange = std::chrono::days(366);

/// What a plan is judged on.
struct PlanRange {
    TimeRange range;
    /// Whether nobody chose it.
    bool isUsual = false;

    /// With `range` in view: a short range is widened, and of all the data it is the last 90 days.
    static PlanRange inView(TimeRange range, TimeRange span);

    /// The usual range would understate the bills of a load that has risen, so that gets the last five weeks.
    TimeRange forLoadOf(const History& history) const;
    /// The same if any of some capacities' loads has.
    TimeRange forLoadsOf(const QStringList& capacityIds, const Accounts& accounts) const;
};

/// How far a usual day of a range's last week lies above one of the whole. Nothing unless that is clearly so.
std::optional<double> lastWeeksRisePct(const History& history, TimeRange range);

} // namespace headroom
