#include "core/planning/load/week_hours.h"

namespace headroom {

std::vector<ClockHour> clockHoursOf(TimeRange range, const QTimeZone& zone) {
    constexpr int kHoursFromMondayToEpoch = 3 * kHoursInDay;
    std::vector<ClockHour> hours;
    for (Timepoint start = range.start; start < range.end; start = hours.back().range.end) {
        const std::chrono::seconds offset(zone.offsetFromUtc(dateTimeOf(start, QTimeZone::utc())));
        const Hour onClock = std::chrono::floor<std::chrono::hours>(start + offset);
        const auto sinceEpoch = static_cast<int>(onClock.time_since_epoch().count());
        hours.push_back({.range = {start, std::min(range.end, std::chrono::ceil<Timepoints>(onClock + 1h - offset))},
                         .ofWeek = hourOfWeek(sinceEpoch + kHoursFromMondayToEpoch)});
    }
    return hours;
}

std::vector<HourRun> runsOf(const WeekHours& hours) {
    if (hours.all())
        return {{.first = 0, .length = kHoursInWeek}};
    std::vector<HourRun> runs;
    for (int first = 0; first < kHoursInWeek; ++first) {
        if (!hours[hourOfWeek(first)] || hours[hourOfWeek(first - 1)])
            continue;
        HourRun run{.first = first};
        while (hours[hourOfWeek(first + run.length)])
            ++run.length;
        runs.push_back(run);
    }
    return runs;
}

} // namespace headroom
