#pragma once

#include "core/history/consumer.h"
#include "core/planning/cheapest/plan_player.h"

namespace headroom {

/// Another time for a scheduled job, at which it throttles nobody.
struct JobMove {
    Consumer item;
    /// Of one of its runs.
    Instant start;
    /// Later, or with a minus sign earlier.
    std::chrono::hours shift{};
    /// Whether it runs on one day of the week only.
    bool isWeekly = false;
};

/// The smallest move of one job that lets the history's own load, which `player` has, fit its present size. Nothing if
/// it fits already, or if no move helps: a job is smoothed over a day, so moving a daily one changes nothing.
std::optional<JobMove> jobMoveEndingThrottling(const History& history, const PlanPlayer& player,
                                               const SizingTerms& terms, const QTimeZone& zone,
                                               const std::stop_token& stop);

} // namespace headroom
