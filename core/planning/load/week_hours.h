#pragma once

#include "core/model/calendar.h"
#include "core/planning/load/load_series.h"

#include <bitset>

namespace headroom {

/// Hours of the week count from Monday 00:00 in the admin's zone.
inline constexpr int kHoursInWeek = kDaysInWeek * kHoursInDay;
using WeekHours = std::bitset<kHoursInWeek>;

/// Any hour, counted on from a Monday or back, as an hour of the week.
constexpr std::size_t hourOfWeek(int hour) {
    return static_cast<std::size_t>((hour % kHoursInWeek + kHoursInWeek) % kHoursInWeek);
}

/// One hour on the clock, or what a range has of it.
struct ClockHour {
    TimeRange range;
    std::size_t ofWeek = 0;
};

std::vector<ClockHour> clockHoursOf(TimeRange range, const QTimeZone& zone);

/// Consecutive hours of the week, which may run on into the next.
struct HourRun {
    int first = 0;
    int length = 0;
};

std::vector<HourRun> runsOf(const WeekHours& hours);

} // namespace headroom
