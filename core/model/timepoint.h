#pragma once

#include <QDateTime>
#include <QTimeZone>

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace headroom {

using namespace std::chrono_literals;

using Milliseconds = std::chrono::milliseconds;
using Instant = std::chrono::sys_time<Milliseconds>;
using Hour = std::chrono::sys_time<std::chrono::hours>;
using Day = std::chrono::sys_days;

/// A number of 30-second windows.
using Timepoints = std::chrono::duration<std::int32_t, std::ratio<30>>;
/// The start of a 30-second window, aligned to UTC.
using Timepoint = std::chrono::sys_time<Timepoints>;

inline constexpr Timepoints kOneTimepoint{1};
inline constexpr Timepoints kTimepointsPerDay{2880};
inline constexpr Timepoints kTimepointsPerWeek = std::chrono::weeks(1);
/// Fabric smooths interactive work over 5 to 64 minutes, and background work over a day.
inline constexpr Timepoints kShortestInteractiveSpan{10};
inline constexpr Timepoints kLongestInteractiveSpan{128};

template <class Duration>
constexpr Timepoint timepointOf(std::chrono::sys_time<Duration> time) {
    return std::chrono::floor<Timepoints>(time);
}

constexpr Hour hourOf(Timepoint timepoint) {
    return std::chrono::floor<std::chrono::hours>(timepoint);
}
constexpr Day dayOf(Timepoint timepoint) {
    return std::chrono::floor<std::chrono::days>(timepoint);
}
constexpr std::int32_t indexOf(Timepoint timepoint) {
    return timepoint.time_since_epoch().count();
}
constexpr Timepoint timepointAt(std::int32_t index) {
    return Timepoint(Timepoints(index));
}
constexpr std::int64_t epochMs(Instant time) {
    return time.time_since_epoch().count();
}
constexpr Instant instantAt(std::int64_t sinceEpochMs) {
    return Instant(Milliseconds(sinceEpochMs));
}
constexpr double minutesOf(Timepoints length) {
    return length.count() / 2.0;
}

constexpr double hoursOf(Timepoints length) {
    return minutesOf(length) / 60;
}

/// Rounds down to a multiple of `step` since the epoch.
constexpr Timepoint alignDown(Timepoint timepoint, Timepoints step) {
    return timepoint - timepoint.time_since_epoch() % step;
}
constexpr Timepoint alignUp(Timepoint timepoint, Timepoints step) {
    return alignDown(timepoint + step - kOneTimepoint, step);
}

/// Half-open: `end` is the first timepoint after the range.
struct TimeRange {
    Timepoint start;
    Timepoint end;

    static constexpr TimeRange of(Timepoint timepoint) { return {timepoint, timepoint + kOneTimepoint}; }
    static constexpr TimeRange of(Hour hour) { return {timepointOf(hour), timepointOf(hour + 1h)}; }
    static constexpr TimeRange of(Day day) { return {timepointOf(day), timepointOf(day) + kTimepointsPerDay}; }

    constexpr bool empty() const { return end <= start; }
    constexpr Timepoints length() const { return empty() ? Timepoints(0) : end - start; }
    constexpr Timepoint last() const { return end - kOneTimepoint; }
    constexpr bool contains(Timepoint timepoint) const { return start <= timepoint && timepoint < end; }
    constexpr TimeRange within(TimeRange other) const {
        return {std::max(start, other.start), std::min(end, other.end)};
    }
    constexpr bool overlaps(TimeRange other) const { return !within(other).empty(); }
    /// The smallest range that holds both.
    constexpr TimeRange joined(TimeRange other) const {
        if (empty() || other.empty())
            return empty() ? other : *this;
        return {std::min(start, other.start), std::max(end, other.end)};
    }
    /// The whole multiples of `step` inside this range. Where there are none it is empty, and still lies inside.
    constexpr TimeRange shrunkTo(Timepoints step) const {
        const Timepoint first = std::min(alignUp(start, step), end);
        return {first, std::max(first, alignDown(end, step))};
    }
    /// The whole multiples of `step` that cover this range.
    constexpr TimeRange widenedTo(Timepoints step) const { return {alignDown(start, step), alignUp(end, step)}; }
    bool operator==(const TimeRange&) const = default;
};

/// The years 2000 to 2099. A date outside them is a misreading, such as a zero or a placeholder.
inline constexpr TimeRange kPlausibleTime{timepointOf(Day(std::chrono::year(2000) / 1 / 1)),
                                          timepointOf(Day(std::chrono::year(2100) / 1 / 1))};

constexpr bool isPlausible(Instant time) {
    return kPlausibleTime.start <= time && time < kPlausibleTime.end;
}

inline QDateTime dateTimeOf(Instant time, const QTimeZone& zone) {
    return QDateTime::fromMSecsSinceEpoch(epochMs(time), zone);
}
inline Day dayOf(QDate date) {
    return Day(std::chrono::days(QDate(1970, 1, 1).daysTo(date)));
}
inline QDate dateOf(Day day) {
    return dateTimeOf(day, QTimeZone::utc()).date();
}

inline Instant currentInstant() {
    return std::chrono::floor<Milliseconds>(std::chrono::system_clock::now());
}
inline Instant instantOf(const QDateTime& time) {
    return instantAt(time.toMSecsSinceEpoch());
}

} // namespace headroom
