#include "core/planning/usual_day.h"

#include "core/history/range_summary.h"

#include <map>

namespace headroom {
namespace {

constexpr int kDaysEachWay = 14;
constexpr double kLeastCoveragePct = 90;

bool isWeekend(Timepoint at) {
    const std::chrono::weekday day(dayOf(at));
    return day == std::chrono::Saturday || day == std::chrono::Sunday;
}

/// From the best to the worst.
enum class Likeness : std::uint8_t { SameKind, SameForMostHours, OtherKind };
enum class Calm : std::uint8_t { CalmBefore, CalmAfter, ThrottledBefore };

Likeness likenessOf(Timepoint start, Timepoint wanted) {
    if (DayKind::of(start) == DayKind::of(wanted))
        return Likeness::SameKind;
    const Timepoints halfADay = kTimepointsPerDay / 2;
    return isWeekend(start + halfADay) == isWeekend(wanted + halfADay) ? Likeness::SameForMostHours
                                                                       : Likeness::OtherKind;
}

bool isWellCovered(const RangeSummary& day) {
    return day.coveragePct() >= kLeastCoveragePct && day.values.peaksOnly == 0 && isKnown(day.values.highestLinePct);
}

} // namespace

DayKind DayKind::of(Timepoint start) {
    return {.startsInWeekend = isWeekend(start), .endsInWeekend = isWeekend(start + kTimepointsPerDay - kOneTimepoint)};
}

TimeRange usualDayFor(const History& history, const Window& now, Timepoint start) {
    const int lastThrottledShift = std::ranges::any_of(now.linePct, isOver100) ? -2 : -1;
    std::map<std::pair<Likeness, Calm>, std::vector<std::pair<double, Timepoint>>> choices;
    for (int shift = -kDaysEachWay; shift <= kDaysEachWay; ++shift) {
        const TimeRange range{now.start + shift * kTimepointsPerDay, now.start + (shift + 1) * kTimepointsPerDay};
        if (shift == 0 && choices.contains({Likeness::SameKind, Calm::CalmBefore}))
            break;
        if (shift == 0 || range.within(history.capacity().span) != range)
            continue;
        const RangeSummary day = summarize(history, range);
        const bool isCalm = day.incidents.empty();
        if (!isWellCovered(day) || (!isCalm && shift > lastThrottledShift))
            continue;
        const Calm whenCalm = shift < 0 ? Calm::CalmBefore : Calm::CalmAfter;
        const Calm calm = isCalm ? whenCalm : Calm::ThrottledBefore;
        choices[{likenessOf(range.start, start), calm}].emplace_back(history.loadCuMs(range), range.start);
    }
    if (choices.empty())
        return {};
    std::vector<std::pair<double, Timepoint>>& days = choices.begin()->second;
    std::ranges::sort(days);
    const Timepoint median = days[days.size() / 2].second;
    return {median, median + kTimepointsPerDay};
}

} // namespace headroom
