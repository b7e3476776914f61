#pragma once

#include "core/model/capacity.h"

#include <vector>

/// Days and times as people name them, in their own zone.
namespace headroom {

inline constexpr int kDaysInWeek = 7;
inline constexpr int kHoursInDay = 24;

enum class NamedRange : std::uint8_t { Today, Yesterday, ThisWeek, LastWeek, ThisMonth, LastMonth };

/// From the start of one day to the end of another.
TimeRange rangeOfDays(QDate first, QDate last, const QTimeZone& zone);
QDate dateOf(Timepoint timepoint, const QTimeZone& zone);
TimeRange monthOf(Timepoint timepoint, const QTimeZone& zone);
/// The whole months that a range touches, in order.
std::vector<TimeRange> monthsOver(TimeRange range, const QTimeZone& zone);
TimeRange rangeNamed(NamedRange name, Instant present, const QTimeZone& zone, Qt::DayOfWeek firstDayOfWeek);

/// The last moment of a simulation stands in for now.
Instant presentOf(const Capacity& capacity, Instant now);
/// The same for a store that has only simulations.
Instant presentOf(std::span<const Capacity> capacities, Instant now);
/// The recorded capacities or, where there are none, the simulated ones.
std::vector<Capacity> recordedOrAll(std::span<const Capacity> capacities);

/// What a typed time is read against.
struct TypingContext {
    QTimeZone zone;
    Instant present;
    /// Where it ends over a week before the present, weekdays count back from its end.
    TimeRange data;
    /// A time of day alone is on this one's day.
    Instant shown;
};

struct TypedTime {
    /// None if the text is no time, and two in the hour that comes twice.
    std::vector<Instant> readings{};
    /// Where only a day is named.
    std::optional<QDate> wholeDay{};
};

/// Reads all that `readingsOf` does, and "Tuesday 10:15", "yesterday", "17 Mar 14:10" or "14:10".
TypedTime readTypedTime(const QString& text, const TypingContext& context);

} // namespace headroom
