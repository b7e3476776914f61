#pragma once

#include "core/model/timepoint.h"

#include <optional>
#include <string_view>
#include <vector>

namespace headroom {

enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

/// A time as it was written, before the order of day and month or a missing zone is settled.
struct WrittenTime {
    int year = 0;
    /// Month and day; or, when `orderOpen`, the first and second number of a date such as 03/04/2026.
    int first = 0;
    int second = 0;
    bool orderOpen = false;
    /// Written 03.04.2026, which is day first wherever it is used.
    bool dotted = false;
    bool hasSeconds = false;
    Milliseconds timeOfDay{};
    std::optional<std::chrono::minutes> utcOffset;

    /// The only order in which this date exists, such as day first for 17/03.
    std::optional<DateOrder> provenOrder() const;
    bool isAmbiguous() const { return orderOpen && first != second && !provenOrder(); }
    /// `order` is used only where it is open, and `zoneless` only where no offset was written.
    /// Nothing for a date that does not exist.
    std::optional<Instant> instant(DateOrder order, std::chrono::minutes zoneless) const;
};

/// Reads ISO 8601 and local spellings: numeric dates in any order, and month names, AM and PM in any language.
std::optional<WrittenTime> readTime(std::string_view text);

/// What a time whose date is beyond doubt can mean, in `zone` unless it names its own offset. In the hour that is
/// repeated when daylight saving ends it has two readings, the earlier first; in the hour that is skipped, none.
std::vector<Instant> readingsOf(const QString& text, const QTimeZone& zone);
/// The only reading of such a time.
std::optional<Instant> parseTime(const QString& text, const QTimeZone& zone = QTimeZone::utc());
/// A time as `parseTime` reads it back: in the repeated hour, with its offset.
QString editableTime(Instant time, const QTimeZone& zone, const QString& pattern = "yyyy-MM-dd HH:mm:ss");

/// Reads "+01:00", "-5", "+0530", "UTC+2" or "Z".
std::optional<std::chrono::minutes> parseUtcOffset(std::string_view text);

/// A spreadsheet's count of days, to the second. Old workbooks from a Mac count from 1904.
Instant timeOfSpreadsheetDays(double days, bool countsFrom1904 = false);

} // namespace headroom
