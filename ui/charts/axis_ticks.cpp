#include "ui/charts/axis_ticks.h"

#include "core/model/format.h"

#include <QLocale>

#include <cmath>
#include <numeric>

namespace headroom {
namespace {

using namespace std::chrono;

double positionOf(const QDateTime& time) {
    return duration<double>(time.toSecsSinceEpoch()) / kOneTimepoint;
}

void addTick(std::vector<Tick>& ticks, TimeRange range, const QDateTime& time, const QString& pattern) {
    const double position = positionOf(time);
    if (position >= indexOf(range.start) && position <= indexOf(range.end))
        ticks.push_back({.position = position, .label = QLocale().toString(time, pattern)});
}

QString clockPattern(seconds sinceMidnight, seconds step) {
    if (sinceMidnight == 0s)
        return "ddd d MMM";
    return step < 1min ? "HH:mm:ss" : "HH:mm";
}

std::vector<Tick> clockTicks(TimeRange range, const QTimeZone& zone, seconds step) {
    std::vector<Tick> ticks;
    // Every zone's offset is a multiple of 15 minutes, so each round local time is on this grid of UTC.
    const auto stride = floor<Timepoints>(seconds(std::gcd(step.count(), seconds(15min).count())));
    for (Timepoint at = alignUp(range.start, stride); at <= range.end;) {
        const QDateTime time = dateTimeOf(at, zone);
        const seconds sinceMidnight(time.time().msecsSinceStartOfDay() / 1000);
        if (sinceMidnight % step == 0s)
            addTick(ticks, range, time, clockPattern(sinceMidnight, step));
        // Clocks change by at most an hour, so what is further from the next tick can be skipped.
        at += std::max(stride, floor<Timepoints>(step - sinceMidnight % step - 1h));
    }
    return ticks;
}

std::vector<Tick> dayTicks(TimeRange range, const QTimeZone& zone, int stepDays) {
    const QDate start = dateTimeOf(range.start, zone).date();
    const QDate first = start.addDays(-(start.toJulianDay() % stepDays)); // Julian day 0 is a Monday.
    const QDate last = dateTimeOf(range.end, zone).date();
    const QString pattern = days(stepDays) < weeks(1) ? "ddd d MMM" : "d MMM";
    std::vector<Tick> ticks;
    for (QDate date = first; date <= last; date = date.addDays(stepDays))
        addTick(ticks, range, date.startOfDay(zone), pattern);
    return ticks;
}

std::vector<Tick> monthTicks(TimeRange range, const QTimeZone& zone, int stepMonths) {
    const QDate start = dateTimeOf(range.start, zone).date();
    const auto stepYears = static_cast<int>(months(stepMonths) / years(1));
    const int firstYear = start.year() - start.year() % std::max(1, stepYears);
    const int firstMonth = start.month() - (start.month() - 1) % stepMonths;
    const QDate last = dateTimeOf(range.end, zone).date();
    const QString pattern = stepYears > 0 ? "yyyy" : "MMM yyyy";
    std::vector<Tick> ticks;
    for (QDate date(firstYear, firstMonth, 1); date <= last; date = date.addMonths(stepMonths))
        addTick(ticks, range, date.startOfDay(zone), pattern);
    return ticks;
}

/// The smallest of 1, 2, 2.5 and 5 times a power of ten that is no less than `least`.
double roundStepFrom(double least) {
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 2.5, 5.0}) {
        if (factor * decade >= least)
            return factor * decade;
    }
    return 10 * decade;
}

/// Goes down 10, 5, 2, 1.
double nextSmallerStep(double step) {
    const bool beginsWithFive = std::abs(std::remainder(std::log10(step / 5), 1)) < 1e-9;
    return beginsWithFive ? step / 2.5 : step / 2;
}

QString magnitudeLabel(double value) {
    const double size = std::abs(value);
    if (size >= 1e9)
        return format::number(size / 1e9) + 'B';
    if (size >= 1e6)
        return format::number(size / 1e6) + 'M';
    return size >= 1e5 ? format::number(size / 1e3) + 'k' : format::number(size);
}

} // namespace

std::vector<Tick> timeTicks(TimeRange range, const QTimeZone& zone, int most) {
    if (range.empty())
        return {};
    const seconds least = seconds(range.length()) / std::max(1, most);
    for (const seconds step :
         std::initializer_list<seconds>{30s, 1min, 2min, 5min, 10min, 15min, 30min, 1h, 2h, 3h, 6h, 12h}) {
        if (step >= least)
            return clockTicks(range, zone, step);
    }
    for (const int step : {1, 2, 7, 14}) {
        if (days(step) >= least)
            return dayTicks(range, zone, step);
    }
    for (const int step : {1, 2, 3, 6, 12, 24, 60}) {
        if (months(step) >= least)
            return monthTicks(range, zone, step);
    }
    constexpr int kLongestStepMonths = 240;
    return monthTicks(range, zone, kLongestStepMonths);
}

std::vector<Tick> midMonthTicks(TimeRange range, const QTimeZone& zone, int most) {
    constexpr Timepoints kHalfMonth = std::chrono::days(15);
    const auto monthCount = static_cast<int>(range.length() / (2 * kHalfMonth));
    std::vector<Tick> ticks = monthTicks(range, zone, std::max(1, (monthCount + most - 1) / std::max(most, 1)));
    for (Tick& tick : ticks)
        tick.position += kHalfMonth.count();
    return ticks;
}

std::vector<Tick> valueTicks(double low, double high, bool logarithmic, int most, const QString& suffix) {
    std::vector<Tick> ticks;
    const auto add = [&](double value) {
        ticks.push_back({.position = value, .label = magnitudeLabel(value) + suffix});
    };
    if (logarithmic) {
        const auto stride = static_cast<int>(std::ceil(std::log10(high / low) / most));
        for (auto power = static_cast<int>(std::ceil(std::log10(low))); std::pow(10, power) <= high; ++power) {
            if ((power - 2) % stride == 0) // 100 is always among them.
                add(std::pow(10, power));
        }
        return ticks;
    }
    double step = roundStepFrom((high - low) / most);
    while (step > high) // Zero alone would give no scale.
        step = nextSmallerStep(step);
    for (auto multiple = std::llround(std::ceil(low / step)); static_cast<double>(multiple) * step <= high; ++multiple)
        add(static_cast<double>(multiple) * step);
    return ticks;
}

} // namespace headroom
