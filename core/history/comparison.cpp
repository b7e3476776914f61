#include "core/history/comparison.h"

#include "core/history/patterns.h"

namespace headroom {

TimeRange ComparedWith::rangeBeside(TimeRange range, const QTimeZone& zone) const {
    constexpr int kWeekDays = 7;
    const QDateTime start = dateTimeOf(range.start, zone);
    const auto daysEarlier = [&](qint64 days) {
        const Timepoint from = timepointOf(instantOf(start.addDays(-days)));
        return TimeRange{from, from + range.length()};
    };
    switch (period) {
    case Period::JustBefore: break;
    case Period::Same: return range;
    case Period::WeekBefore: return daysEarlier(kWeekDays);
    case Period::FourWeeksBefore: return daysEarlier(4LL * kWeekDays);
    case Period::FromDate: return daysEarlier(date.daysTo(start.date()));
    }
    const QDateTime end = dateTimeOf(range.end, zone);
    if (end.time() == start.time())
        return daysEarlier(start.daysTo(end));
    return {range.start - range.length(), range.start};
}

ComparedSide ComparedSide::of(const History& history, TimeRange range) {
    ComparedSide side{.capacity = history.capacity(),
                      .summary = summarize(history, range),
                      .percentile95Pct = headroom::percentile95Pct(history, range.within(history.capacity().span))};
    side.summary.range = range;
    return side;
}

double ComparedSide::meanCu() const {
    const double timepoints = summary.values.averaged + summary.idle.count();
    return timepoints > 0 ? summary.usedCuMs() / timepoints / budgetCuMsOf(1) : kUnknown;
}

} // namespace headroom
