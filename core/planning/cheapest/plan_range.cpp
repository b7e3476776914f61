#include "core/planning/cheapest/plan_range.h"

#include "core/analysis/median.h"
#include "core/model/calendar.h"
#include "core/planning/sizing.h"

namespace headroom {

PlanRange PlanRange::inView(TimeRange range, TimeRange span) {
    constexpr Timepoints kUsualLength = std::chrono::days(90);
    if (range.within(span) == span)
        return {.range = span.within({span.end - kUsualLength, span.end}), .isUsual = true};
    return {.range = rangeToJudgeSizeOn(range, span)};
}

TimeRange PlanRange::forLoadOf(const History& history) const {
    constexpr Timepoints kWithEachDayOfMonth = std::chrono::weeks(5);
    const TimeRange recorded = range.within(history.capacity().span);
    if (!isUsual || !lastWeeksRisePct(history, recorded))
        return range;
    return recorded.within({recorded.end - kWithEachDayOfMonth, recorded.end});
}

TimeRange PlanRange::forLoadsOf(const QStringList& capacityIds, const Accounts& accounts) const {
    TimeRange common = range;
    for (const QString& id : capacityIds)
        common = common.within(forLoadOf(accounts.historyOf(accounts.capacityWithId(id))));
    return common;
}

std::optional<double> lastWeeksRisePct(const History& history, TimeRange range) {
    constexpr int kFewestDays = 3 * kDaysInWeek;
    constexpr double kLeastRisePct = 15;
    std::vector<double> lastFirstCuMs;
    for (Day day = dayOf(range.end); timepointOf(day) - kTimepointsPerDay >= range.start; --day) {
        const double cuMs = history.loadCuMs({timepointOf(day) - kTimepointsPerDay, timepointOf(day)});
        if (cuMs > 0)
            lastFirstCuMs.push_back(cuMs);
    }
    if (std::ssize(lastFirstCuMs) < kFewestDays)
        return std::nullopt;
    const double lastWeekCuMs = medianOf({lastFirstCuMs.begin(), lastFirstCuMs.begin() + kDaysInWeek});
    const double risePct = 100 * (lastWeekCuMs / medianOf(lastFirstCuMs) - 1);
    return risePct > kLeastRisePct ? std::optional(risePct) : std::nullopt;
}

} // namespace headroom
