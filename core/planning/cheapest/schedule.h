#pragma once

#include "core/planning/load/week_hours.h"

namespace headroom {

/// A size for each hour of the week; 0 while paused.
using WeeklyCu = std::array<double, kHoursInWeek>;

double meanCuOf(const WeeklyCu& sizes);

/// The same hours on some days of the week. They may run past midnight.
struct DailyWindow {
    /// Monday first.
    std::bitset<kDaysInWeek> days{};
    int fromHour = 0;
    int hours = 0;

    WeekHours ofWeek() const;
    bool operator==(const DailyWindow&) const = default;
};

/// A capacity's week: its usual size, with a larger one in some hours and a pause in others.
struct Schedule {
    double baseCu = 0;
    DailyWindow raised{};
    double raisedCu = 0;
    WeekHours paused{};

    /// Those that are not paused.
    WeekHours raisedHours() const { return raised.ofWeek() & ~paused; }
    WeeklyCu sizes() const;
};

/// Hours of the week as few windows, which run on past midnight, or else each end with their day.
enum class AtMidnight : std::uint8_t { RunOn, End };
std::vector<DailyWindow> windowsOf(const WeekHours& hours, AtMidnight atMidnight);

} // namespace headroom
