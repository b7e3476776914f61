#pragma once

#include "core/planning/load/week_hours.h"

namespace headroom {

/// A shorter pause is not worth its restart, and queries would still be booked after it.
inline constexpr std::chrono::hours kShortestPause{2};

/// Timepoints show when work was charged. This adds the time in which it ran, and work that is billed on demand, which
/// a pause stops too. A job that no operation tells of is taken to have run for two hours.
void addRunningWork(const History& history, LoadSeries& load, const std::stop_token& stop);

/// The hours of the week that the data has seen, and in which nobody ever worked.
WeekHours idleHoursOf(const LoadSeries& load, std::span<const ClockHour> hours);

} // namespace headroom
