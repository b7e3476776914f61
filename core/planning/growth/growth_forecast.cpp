#include "core/planning/growth/growth_forecast.h"

#include "core/model/calendar.h"
#include "core/planning/cheapest/plan_range.h"

#include <ranges>

namespace headroom {
namespace {

bool isTooSmallAlready(const DailyNeeds& needs, const Trend& trend) {
    constexpr std::chrono::days kLately{32};
    const auto isUsualOverload = [&](const DailyNeed& need) {
        const bool isLate = need.day > trend.origin - kLately && need.day >= trend.jumpDay().value_or(need.day);
        return isLate && need.cu > needs.baseCu && !std::ranges::contains(trend.oneOffs, need.day);
    };
    const auto isOverloadedPeak = [&](const DailyNeed& need) {
        return isUsualOverload(need) && std::ranges::contains(trend.monthlyPeakDays, need.day);
    };
    // Overloads that the data ends in are no one-offs yet.
    const auto isOverload = [&](const DailyNeed& need) { return need.cu > needs.baseCu; };
    const bool endsInOverloads = std::ranges::count_if(std::span(needs.days).last(3), isOverload) == 3;
    return endsInOverloads || std::ranges::count_if(needs.days, isUsualOverload) >= 2 ||
           std::ranges::any_of(needs.days, isOverloadedPeak);
}

GrowthForecast::Finding findingOf(const DailyNeeds& needs, const Trend& trend) {
    using Finding = GrowthForecast::Finding;
    if (isTooSmallAlready(needs, trend))
        return Finding::TooSmallAlready;
    if (!trend.isSloped())
        return Finding::NoTrend;
    return trend.compound.slope > 0 ? Finding::Growing : Finding::Falling;
}

std::optional<GrowthForecast::Growth> growthIn(const History& history, std::span<const DailyNeed> days,
                                               const Trend& trend, const QTimeZone& zone, const std::stop_token& stop) {
    const auto isUnusual = [&](const DailyNeed& need) {
        return std::ranges::contains(trend.oneOffs, need.day) || std::ranges::contains(trend.monthlyPeakDays, need.day);
    };
    std::vector<TimeRange> calmWeeks;
    // The first day lacks the jobs of the day before.
    for (const auto& week : days.subspan(1) | std::views::slide(kDaysInWeek)) {
        if (week.back().day - week.front().day < std::chrono::weeks(1) && std::ranges::none_of(week, isUnusual))
            calmWeeks.push_back(rangeOfDays(dateOf(week.front().day), dateOf(week.back().day), zone));
    }
    if (calmWeeks.empty() || calmWeeks.front().overlaps(calmWeeks.back()))
        return std::nullopt;
    for (const Dimension by : {Dimension::Item, Dimension::Workload}) {
        GrowthForecast::Growth growth{.before = rankWithTotals(history, calmWeeks.front(), by, stop),
                                      .now = rankWithTotals(history, calmWeeks.back(), by, stop)};
        const auto isExplained = [](const Ranking& ranking) {
            constexpr double kMostUnexplainedShare = 0.1;
            return !ranking.entries.empty() && ranking.restCuMs <= kMostUnexplainedShare * ranking.totalCuMs;
        };
        if (isExplained(growth.before) && isExplained(growth.now))
            return growth;
    }
    return std::nullopt;
}

} // namespace

GrowthForecast GrowthForecast::of(const History& history, TimeRange range, const QTimeZone& zone,
                                  const std::stop_token& stop) {
    range = range.within(history.capacity().span);
    range.start = std::max(range.start, range.end - kLongestPlannedRange);
    GrowthForecast forecast{
        .capacity = history.capacity(), .range = range, .needs = DailyNeeds::of(history, range, zone, stop)};
    const auto timeThrottledInLast = [&](Timepoints length) {
        return history.aggregate(range.within({range.end - length, range.end})).timeThrottled();
    };
    forecast.throttledLately = timeThrottledInLast(std::chrono::weeks(2));
    forecast.endsThrottled = timeThrottledInLast(kOneTimepoint) > 0s;
    const DailyNeeds& needs = forecast.needs;
    const std::optional<Trend> trend = Trend::of(needs.days);
    if (!trend)
        return forecast;

    forecast.trend = trend;
    forecast.finding = findingOf(needs, *trend);
    const Futures futures(*trend);
    forecast.weeks = futures.weeks();
    if (forecast.finding == Finding::Growing || forecast.finding == Finding::TooSmallAlready)
        forecast.throttlesFrom = futures.firstDayOver(needs.baseCu);
    if (forecast.isGrowing()) {
        forecast.onNextSize = futures.firstDayOver(2 * needs.baseCu);
        forecast.growth = growthIn(history, needs.days, *trend, zone, stop);
    }
    const std::optional<Window> last = history.windows().lastIn(range);
    forecast.paysOverage = last && last->billingLimitCuMs > 0;
    const Aggregate values = history.aggregate(range);
    forecast.hasRejections = values.timeThrottled() - values.timeIn(Stage::InteractiveDelay) > kTimepointsPerDay;
    return forecast;
}

std::size_t GrowthForecast::lastUnusualDays() const {
    if (!trend)
        return 0;
    const auto lastFirst = needs.days | std::views::reverse;
    const auto usual = std::ranges::find_if(
        lastFirst, [this](const DailyNeed& need) { return !std::ranges::contains(trend->oneOffs, need.day); });
    return static_cast<std::size_t>(usual - lastFirst.begin());
}

TimeRange rangeToForecastOn(TimeRange range, TimeRange span) {
    range = range.within(span);
    if (range == span || range.length() <= kShortestTrend)
        return usualForecastRange(span);
    return range.joined(usualForecastRange({span.start, range.end}));
}

TimeRange usualForecastRange(TimeRange span) {
    constexpr Timepoints kUsualLength = std::chrono::days(92);
    return span.within({span.end - kUsualLength, span.end});
}

} // namespace headroom
