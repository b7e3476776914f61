#include "core/history/usual_load.h"

#include "core/analysis/median.h"

#include "core/history/range_summary.h"

namespace headroom {
namespace {

constexpr std::size_t kMostDaysCompared = 14;
constexpr std::size_t kEnoughDaysOfAKind = 3;
constexpr Timepoints kOldestDayCompared = 56 * kTimepointsPerDay;
constexpr double kLeastCoverage = 0.8;
/// A day whose operations were captured only in part would make the usual work of the missing items look new.
constexpr double kMostExtraUnexplainedShare = 0.05;

double medianOver(const std::vector<PeriodLoad>& days, const std::function<double(const PeriodLoad&)>& figure) {
    std::vector<double> values(days.size());
    std::ranges::transform(days, values.begin(), figure);
    return medianOf(std::move(values));
}

/// Work that runs once a week is in no median of days, but is usual all the same on its own weekday.
double usualOver(TimeRange hours, const std::vector<PeriodLoad>& days,
                 const std::function<double(const PeriodLoad&)>& figure) {
    double weekly = kUnknown;
    for (const PeriodLoad& day : days) {
        if ((hours.start - day.range.start) % std::chrono::weeks(1) == 0s)
            lowerTo(weekly, figure(day));
    }
    const double median = medianOver(days, figure);
    return weekly > 2 * median ? weekly : median;
}

bool fallsOnWeekend(const History& history, TimeRange hours) {
    const auto middle = hours.start + hours.length() / 2 + history.capacity().utcOffset.value_or(0min);
    const std::chrono::weekday weekday(std::chrono::floor<std::chrono::days>(middle));
    return weekday == std::chrono::Saturday || weekday == std::chrono::Sunday;
}

bool hasThrottlingIn(const History& history, TimeRange range) {
    const auto& runs = history.lifecycle().throttled;
    const auto run =
        std::ranges::partition_point(runs, [&](const StageRun& each) { return each.range.end <= range.start; });
    return run != runs.end() && run->range.start < range.end;
}

/// Windows that are rebuilt from operations lack, on their first day, what was booked before capture began.
bool lacksEarlierBookings(const History& history, TimeRange hours) {
    return hours.start < history.capacity().span.start + kTimepointsPerDay && summarize(history, hours).derived;
}

bool isComparable(const PeriodLoad& earlier, const PeriodLoad& now) {
    return earlier.coverage >= kLeastCoverage && earlier.isMostlyExplained() &&
           earlier.restCuMs <= now.restCuMs + kMostExtraUnexplainedShare * earlier.totalCuMs;
}

/// The hours of `now` on days that end by `before`, the latest first. `calm` is the time up to the end of those hours
/// that has to be free of throttling.
std::vector<PeriodLoad> calmDays(LoadReader& reader, const PeriodLoad& now, LoadBasis basis, Timepoint before,
                                 Timepoints calm) {
    const History& history = reader.history();
    const TimeRange stored = basis == LoadBasis::DailyItems ? history.capacity().totalsSpan : history.capacity().span;
    const Timepoint oldest = std::max(before - kOldestDayCompared, stored.start);
    std::vector<PeriodLoad> days;
    for (TimeRange hours = now.range; hours.end > oldest && days.size() < kMostDaysCompared;
         hours = {hours.start - kTimepointsPerDay, hours.end - kTimepointsPerDay}) {
        if (hours.end > before || hasThrottlingIn(history, {hours.end - calm, hours.end}))
            continue;
        if (history.lifecycle().pauseFrom(hours.start) < hours.end || lacksEarlierBookings(history, hours))
            continue;
        PeriodLoad earlier = reader.read(hours, basis);
        if (isComparable(earlier, now))
            days.push_back(std::move(earlier));
    }
    return days;
}

void keepDaysOfItsKind(const History& history, TimeRange hours, std::vector<PeriodLoad>& days) {
    const bool weekend = fallsOnWeekend(history, hours);
    const auto isOtherKind = [&](const PeriodLoad& day) { return fallsOnWeekend(history, day.range) != weekend; };
    const auto others = static_cast<std::size_t>(std::ranges::count_if(days, isOtherKind));
    const std::size_t alike = days.size() - others;
    // Against a weekend's median, all of a weekday's ordinary work would look new.
    const bool weekendsWouldDecide = !weekend && others >= alike;
    if (alike >= kEnoughDaysOfAKind || weekendsWouldDecide)
        std::erase_if(days, isOtherKind);
}

std::vector<PeriodLoad> daysToCompare(LoadReader& reader, const PeriodLoad& now, LoadBasis basis, Timepoint before) {
    std::vector<PeriodLoad> days;
    // A capacity that throttles every day may still have been calm in these hours.
    for (const Timepoints calm : {kTimepointsPerDay, now.range.length()}) {
        days = calmDays(reader, now, basis, before, calm);
        keepDaysOfItsKind(reader.history(), now.range, days);
        if (days.size() >= kEnoughDaysOfAKind)
            break;
    }
    return days;
}

} // namespace

LoadComparison::LoadComparison(LoadReader& reader, PeriodLoad load, LoadBasis basis)
    : basis_(basis), load_(std::move(load)) {
    const TimeRange range = load_.range;
    if (load_.totalCuMs == 0 || !load_.isMostlyExplained())
        return;
    for (Timepoint start = range.start; start < range.end; start += kTimepointsPerDay) {
        const TimeRange hours = TimeRange{start, start + kTimepointsPerDay}.within(range);
        const PeriodLoad now = hours == range ? load_ : reader.read(hours, basis);
        parts_.push_back({.range = hours, .earlier = daysToCompare(reader, now, basis, range.start)});
    }
}

std::size_t LoadComparison::daysCompared() const {
    std::size_t fewest = parts_.empty() ? 0 : kMostDaysCompared;
    for (const Part& part : parts_)
        fewest = std::min(fewest, part.earlier.size());
    return fewest;
}

double LoadComparison::usual(const std::function<double(const PeriodLoad&)>& figure) const {
    double sum = parts_.empty() ? kUnknown : 0;
    for (const Part& part : parts_)
        sum += usualOver(part.range, part.earlier, figure);
    return sum;
}

double LoadComparison::highest(const std::function<double(const PeriodLoad&)>& figure) const {
    double sum = 0;
    for (const Part& part : parts_) {
        double most = kUnknown;
        for (const PeriodLoad& day : part.earlier)
            raiseTo(most, figure(day));
        sum += most;
    }
    return sum;
}

double LoadComparison::usualPeakDebtCuMs() const {
    double peakCuMs = kUnknown;
    for (const Part& part : parts_)
        raiseTo(peakCuMs, medianOver(part.earlier, &PeriodLoad::peakDebtCuMs));
    return peakCuMs;
}

std::map<std::size_t, double> LoadComparison::usersExcessCuMs(LoadReader& reader, std::size_t item) const {
    std::map<std::size_t, double> excesses = reader.usersCuMs(load_.range, item);
    for (const Part& part : parts_) {
        std::map<std::size_t, std::vector<double>> earlierCuMs;
        for (const PeriodLoad& day : part.earlier) {
            for (const auto& [user, cuMs] : reader.usersCuMs(day.range, item))
                earlierCuMs[user].push_back(cuMs);
        }
        for (auto& [user, loads] : earlierCuMs) {
            loads.resize(part.earlier.size()); // On the other days they used nothing.
            excesses[user] -= medianOf(loads);
        }
    }
    return excesses;
}

} // namespace headroom
