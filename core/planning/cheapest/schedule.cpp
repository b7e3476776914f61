#include "core/planning/cheapest/schedule.h"

#include <numeric>

namespace headroom {

double meanCuOf(const WeeklyCu& sizes) {
    return std::reduce(sizes.begin(), sizes.end()) / kHoursInWeek;
}

WeekHours DailyWindow::ofWeek() const {
    WeekHours all;
    for (int day = 0; day < kDaysInWeek; ++day) {
        for (int hour = 0; hour < hours && days[day]; ++hour)
            all.set(hourOfWeek(day * kHoursInDay + fromHour + hour));
    }
    return all;
}

WeeklyCu Schedule::sizes() const {
    const WeekHours high = raisedHours();
    WeeklyCu all{};
    for (std::size_t hour = 0; hour < all.size(); ++hour) {
        if (!paused[hour])
            all[hour] = high[hour] ? raisedCu : baseCu;
    }
    return all;
}

std::vector<DailyWindow> windowsOf(const WeekHours& hours, AtMidnight atMidnight) {
    std::vector<DailyWindow> windows;
    const auto add = [&](HourRun run) {
        const int fromHour = run.first % kHoursInDay;
        auto same = std::ranges::find(windows, std::pair(fromHour, run.length),
                                      [](const DailyWindow& each) { return std::pair(each.fromHour, each.hours); });
        if (same == windows.end())
            same = windows.insert(same, {.fromHour = fromHour, .hours = run.length});
        same->days.set(hourOfWeek(run.first) / kHoursInDay);
    };
    for (HourRun rest : runsOf(hours)) {
        while (rest.length > 0) {
            const int untilMidnight = kHoursInDay - rest.first % kHoursInDay;
            const int length = atMidnight == AtMidnight::End ? std::min(rest.length, untilMidnight) : rest.length;
            add({.first = rest.first, .length = length});
            rest = {.first = rest.first + length, .length = rest.length - length};
        }
    }
    return windows;
}

} // namespace headroom
