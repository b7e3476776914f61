#include "core/planning/cheapest/scaling_window.h"

#include <ranges>
#include <set>

namespace headroom {
namespace {

constexpr double kNoFit = std::numeric_limits<double>::infinity();

/// The hours of the week in which a size is too small.
struct TightHours {
    WeekHours ever;
    WeekHours inMostWeeks;
    /// The days on which one of the latter was.
    std::size_t days = 0;

    static TightHours of(const PlanPlayer& player, const Schedule& schedule) {
        const std::vector<bool> isOver = player.hoursOverBudget(schedule);
        const TimeRange range = player.load().range;
        TightHours tight;
        std::array<int, kHoursInWeek> votes{};
        for (const auto& [hour, over] : std::views::zip(player.hours(), isOver)) {
            if (!range.contains(hour.range.start) || !player.load().at(hour.range.start).isKnown)
                continue;
            votes[hour.ofWeek] += over ? 1 : -1;
            tight.ever[hour.ofWeek] = tight.ever[hour.ofWeek] || over;
        }
        for (std::size_t hour = 0; hour < votes.size(); ++hour)
            tight.inMostWeeks[hour] = votes[hour] > 0;

        std::set<Day> days;
        for (const auto& [hour, over] : std::views::zip(player.hours(), isOver)) {
            if (over && tight.inMostWeeks[hour.ofWeek])
                days.insert(dayOf(hour.range.start - std::chrono::hours(hour.ofWeek % kHoursInDay) + 12h));
        }
        tight.days = days.size();
        return tight;
    }

    /// The days whose 24 hours from `fromHour` need it in most weeks, until the last hour that they ever do.
    DailyWindow windowFrom(int fromHour) const {
        DailyWindow window{.fromHour = fromHour};
        for (int day = 0; day < kDaysInWeek; ++day) {
            int hours = 0;
            for (int later = 0; later < kHoursInDay; ++later) {
                const std::size_t hour = hourOfWeek(day * kHoursInDay + fromHour + later);
                window.days[day] = window.days[day] || inMostWeeks[hour];
                hours = ever[hour] ? later + 1 : hours;
            }
            if (window.days[day])
                window.hours = std::max(window.hours, hours);
        }
        return window;
    }

    DailyWindow smallestWindow() const {
        const auto windows = std::views::iota(0, kHoursInDay) |
                             std::views::transform([this](int fromHour) { return windowFrom(fromHour); });
        return std::ranges::min(windows, {}, [](const DailyWindow& window) { return window.ofWeek().count(); });
    }
};

/// Moves its start and its end by some hours. Nothing if that leaves no window, or one of more than a day.
std::optional<DailyWindow> movedBy(DailyWindow window, int startHours, int endHours) {
    window.hours += endHours - startHours;
    window.fromHour += startHours;
    if (window.fromHour < 0)
        window.days = window.days >> 1 | window.days << (kDaysInWeek - 1);
    else if (window.fromHour >= kHoursInDay)
        window.days = window.days << 1 | window.days >> (kDaysInWeek - 1);
    window.fromHour = (window.fromHour + kHoursInDay) % kHoursInDay;
    return window.hours > 0 && window.hours <= kHoursInDay ? std::optional(window) : std::nullopt;
}

std::vector<DailyWindow> neighboursOf(const DailyWindow& window, int step) {
    std::vector<DailyWindow> neighbours;
    for (const auto& [start, end] :
         {std::pair(step, 0), std::pair(0, -step), std::pair(-step, 0), std::pair(0, step)}) {
        if (const auto moved = movedBy(window, start, end))
            neighbours.push_back(*moved);
    }
    for (std::size_t day = 0; step == 1 && window.days.count() > 1 && day < window.days.size(); ++day) {
        if (window.days[day])
            neighbours.emplace_back(window).days.reset(day);
    }
    return neighbours;
}

/// The debt may take an hour more to go, and a quiet weekday may need it now and then.
std::vector<DailyWindow> startingWindows(const DailyWindow& smallest) {
    constexpr std::bitset<kDaysInWeek> kMondayToFriday(0b0011111);
    constexpr std::size_t kMostOfThose = 3;
    std::vector<DailyWindow> windows{smallest, movedBy(smallest, 0, 1).value_or(smallest)};
    if ((smallest.days & kMondayToFriday).count() >= kMostOfThose)
        windows.emplace_back(windows.back()).days |= kMondayToFriday;
    return windows;
}

} // namespace

void tryScalingWindows(const PlanPlayer& player, const Schedule& schedule, const WindowCost& cost) {
    constexpr std::size_t kFewestDays = 3;
    const TightHours tight = TightHours::of(player, schedule);
    if (tight.days < kFewestDays)
        return;

    DailyWindow best;
    double least = kNoFit;
    const auto improves = [&](const DailyWindow& window) {
        const double amount = window == best ? kNoFit : cost(window, least);
        if (amount >= least)
            return false;
        best = window;
        least = amount;
        return true;
    };
    if (std::ranges::none_of(startingWindows(tight.smallestWindow()), improves))
        return;
    for (const int step : {4, 2, 1}) {
        while (std::ranges::any_of(neighboursOf(best, step), improves)) {
        }
    }
}

} // namespace headroom
