#pragma once

#include "core/model/calendar.h"

#include <QWidget>

#include <optional>

/// Each waits for the admin, and gives nothing if they cancel.
namespace headroom {

/// One end of a typed range.
struct TypedEnd {
    Instant time{};
    /// Why it cannot be used; empty if it can.
    QString fault{};
};
TypedEnd typedStart(const QString& text, const TypingContext& context);
/// A date alone includes that day.
TypedEnd typedEnd(const QString& text, const TypingContext& context);

/// One timepoint, or a day if no time of day is typed.
std::optional<TimeRange> askTime(QWidget* parent, const TypingContext& context);
std::optional<TimeRange> askRange(QWidget* parent, TimeRange suggestion, const TypingContext& context);
std::optional<QTimeZone> askZone(QWidget* parent, const QTimeZone& current);

struct RangeChoice {
    QString name;
    /// The part of it that the data reaches, which may be empty.
    TimeRange range;
};
/// Today, yesterday, and this and last week and month.
std::vector<RangeChoice> namedRangesIn(const TypingContext& context);

} // namespace headroom
