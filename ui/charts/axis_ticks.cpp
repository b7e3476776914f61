#include "ui/charts/axis_ticks.h"

#include "core/model/format.h"

#include <QLocale>

#include <cmath>
#include <numeric>

namespace headroom {
namespace {

using namespace std::chrono;

double positionOf(const QDateTime& time) {
    return static_cast<double>(time.toSecsSinceEpoch()) / 30;
}

void addTick(std::vector<Tick>& ticks, TimeRange range, const QDateTime& time, const QString& pattern) {
    if (const double position = positionOf(time); position >= indexOf(range.start) && position <= indexOf(range.end))
        ticks.push_back({position, QLocale().toString(time, pattern)});
}

std::vector<Tick> clockTicks(TimeRange range, const QTimeZone& zone, seconds step) {
    std::vector<Tick> ticks;
    // Every zone's offset is a multiple of 15 minutes, so each round local time is on this grid of UTC.
    const auto stride = floor<Timepoints>(seconds(std::gcd(step.count(), seconds(15min).count())));
    for (Timepoint at = alignUp(range.start, stride); at <= range.end;) {
        const QDateTime time = dateTimeOf(at, zone);
        const seconds sinceMidnight(time.time().msecsSinceStartOfDay() / 1000);
        if (sinceMidnight % step == 0s)
            addTick(ticks, range, time, sinceMidnight == 0s ? "ddd d MMM" : step < 1min ? "HH:mm:ss" : "HH:mm");
        // Clocks change by at most an hour, so what is further from the next tick can be skipped.
        at += std::max(stride, floor<Timepoints>(step - sinceMidnight % step - 1h));
    }
    return ticks;
}

/// Ticks at the start of every `days` days, or of every `months` months.
std::vector<Tick> calendarTicks(TimeRange range, const QTimeZone& zone, int days, int months) {
    std::vector<Tick> ticks;
    QDate date = dateTimeOf(range.start, zone).date();
    if (months > 0)
        date =
            QDate(date.year() - date.year() % std::max(1, months / 12), date.month() - (date.month() - 1) % months, 1);
    else
        date = date.addDays(-(date.toJulianDay() % days)); // Julian day 0 is a Monday.
    const QString pattern = months >= 12 ? "yyyy" : months > 0 ? "MMM yyyy" : days < 7 ? "ddd d MMM" : "d MMM";
    for (const QDate last = dateTimeOf(range.end, zone).date(); date <= last;
         date = date.addDays(days).addMonths(months))
        addTick(ticks, range, date.startOfDay(zone), pattern);
    return ticks;
}

QString sizeLabel(double value) {
    const double size = std::abs(value);
    if (size >= 1e9)
        return format::number(size / 1e9) + 'B';
    if (size >= 1e6)
        return format::number(size / 1e6) + 'M';
    return size >= 1e5 ? format::number(size / 1e3) + 'k' : format::number(size);
}

} // namespace

std::vector<Tick> timeTicks(TimeRange range, const QTimeZone& zone, int most) {
    const seconds least = seconds(range.length()) / std::max(1, most);
    for (const seconds step :
         std::initializer_list<seconds>{30s, 1min, 2min, 5min, 10min, 15min, 30min, 1h, 2h, 3h, 6h, 12h}) {
        if (step >= least)
            return clockTicks(range, zone, step);
    }
    for (const int step : {1, 2, 7, 14}) {
        if (days(step) >= least)
            return calendarTicks(range, zone, step, 0);
    }
    for (const int step : {1, 2, 3, 6, 12, 24, 60}) {
        if (months(step) >= least)
            return calendarTicks(range, zone, 0, step);
    }
    return calendarTicks(range, zone, 0, 240);
}

std::vector<Tick> valueTicks(double low, double high, bool logarithmic, int most, const QString& suffix) {
    std::vector<Tick> ticks;
    const auto add = [&](double value) { ticks.push_back({value, sizeLabel(value) + suffix}); };
    if (logarithmic) {
        const auto stride = static_cast<int>(std::ceil(std::log10(high / low) / most));
        for (auto power = static_cast<int>(std::ceil(std::log10(low))); std::pow(10, power) <= high; ++power) {
            if ((power - 2) % stride == 0) // 100 is always among them.
                add(std::pow(10, power));
        }
        return ticks;
    }
    const double least = (high - low) / most;
    const double decade = std::pow(10, std::floor(std::log10(least)));
    double step = 10 * decade;
    for (const double factor : {5.0, 2.5, 2.0, 1.0})
        step = factor * decade >= least ? factor * decade : step;
    while (step > high) // Zero alone would give no scale.
        step /= std::abs(std::remainder(std::log10(step / 5), 1)) < 1e-9 ? 2.5 : 2;
    for (auto multiple = std::llround(std::ceil(low / step)); static_cast<double>(multiple) * step <= high; ++multiple)
        add(static_cast<double>(multiple) * step);
    return ticks;
}

} // namespace headroom
