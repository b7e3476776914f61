#include "core/model/time_text.h"

#include "core/model/format.h"
#include "core/model/local_time_words.h"
#include "core/model/text.h"

#include <array>
#include <cmath>

namespace headroom {
namespace {

/// Walks through a written time. Hand-made because a year of events holds millions, and Qt's parsers take one fixed
/// pattern and microseconds for each.
class TimeScanner {
public:
    struct Number {
        int value = 0;
        int digits = 0;
    };

    explicit TimeScanner(std::string_view text) : rest_(trimmed(text)) {}

    bool done() const { return rest_.empty(); }
    char peek() const { return rest_.empty() ? '\0' : rest_.front(); }
    std::string_view rest() const { return rest_; }

    bool take(char wanted) {
        const bool found = asciiLower(peek()) == wanted;
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }
    bool take(std::string_view word) {
        const bool found = equalsIgnoringCase(rest_.substr(0, word.size()), word);
        rest_.remove_prefix(found ? word.size() : 0);
        return found;
    }
    Number number(int maxDigits) {
        Number read;
        for (; read.digits < maxDigits && isDigit(peek()); ++read.digits, rest_.remove_prefix(1))
            read.value = read.value * 10 + (peek() - '0');
        return read;
    }
    /// Also the no-break spaces that Windows and browsers put before AM and PM.
    void skipSpace() {
        while (take(' ') || (static_cast<unsigned char>(peek()) > 127 && (take("\u00a0") || take("\u202f")))) {
        }
    }
    /// Takes an English name or its first three letters, and gives its place counted from 1, or 0.
    template <std::size_t Count>
    int name(const std::array<std::string_view, Count>& names) {
        for (std::size_t i = 0; i < Count && !isDigit(peek()); ++i) {
            if (take(names[i]) || (names[i] == "september" && take("sept")) || take(names[i].substr(0, 3)))
                return static_cast<int>(i) + 1;
        }
        return 0;
    }

private:
    std::string_view rest_;
};

constexpr std::array<std::string_view, 12> kMonthNames{"january",   "february", "march",    "april",
                                                       "may",       "june",     "july",     "august",
                                                       "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> kWeekdayNames{"monday", "tuesday",  "wednesday", "thursday",
                                                        "friday", "saturday", "sunday"};

bool readDate(TimeScanner& in, WrittenTime& time) {
    if (in.name(kWeekdayNames) != 0) {
        in.take(',');
        in.skipSpace();
    }
    std::array<TimeScanner::Number, 3> parts;
    std::optional<std::size_t> monthName;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i > 0) {
            if (isDigit(in.peek()) && monthName != i - 1)
                return false; // One long number, such as a spreadsheet's count of days.
            time.dotted = in.peek() == '.';
            if (!in.take('-') && !in.take('/') && !in.take('.'))
                in.take(',');
            in.skipSpace();
        }
        if (const int month = in.name(kMonthNames); month != 0 && !monthName) {
            monthName = i;
            parts[i] = {month, 2};
        } else if (parts[i] = in.number(4); parts[i].digits == 0) {
            return false;
        }
    }
    const bool yearFirst = parts[0].digits == 4;
    const TimeScanner::Number year = parts[yearFirst ? 0 : 2];
    time.year = year.value + (year.digits == 2 ? 2000 : 0);
    time.first = parts[yearFirst ? 1 : 0].value;
    time.second = parts[yearFirst ? 2 : 1].value;
    time.orderOpen = !yearFirst && !monthName;
    if (!yearFirst && monthName == 1U)
        std::swap(time.first, time.second);
    return (year.digits == 2 || year.digits == 4) && monthName != 2U;
}

bool readClock(TimeScanner& in, WrittenTime& time) {
    const auto takeSeparator = [&] { return in.take(':') || in.take('.'); };
    auto hour = in.number(2);
    const auto minute = takeSeparator() ? in.number(2) : TimeScanner::Number{};
    time.hasSeconds = takeSeparator();
    const auto second = time.hasSeconds ? in.number(2) : TimeScanner::Number{0, 2};
    TimeScanner::Number fraction;
    if (time.hasSeconds && (in.take('.') || in.take(','))) {
        for (fraction = in.number(3); fraction.digits < 3; ++fraction.digits)
            fraction.value *= 10;
        while (in.number(1).digits > 0) {
        }
    }
    in.skipSpace();
    if (const bool afternoon = in.take('p'); afternoon || in.take('a')) {
        if ((!in.take('m') && !in.take(".m.")) || hour.value > 12)
            return false;
        hour.value = hour.value % 12 + (afternoon ? 12 : 0);
    }
    time.timeOfDay = hour.value * 1h + minute.value * 1min + second.value * 1s + fraction.value * 1ms;
    return hour.digits > 0 && hour.value < 24 && minute.digits == 2 && minute.value < 60 && second.digits == 2 &&
           second.value < 60;
}

/// In numbers, or in English.
std::optional<WrittenTime> readPlainTime(std::string_view text) {
    TimeScanner in(text);
    WrittenTime time;
    if (!readDate(in, time))
        return std::nullopt;
    if (!in.take('t'))
        in.take(',');
    in.skipSpace();
    if (in.done())
        return time;
    if (!readClock(in, time))
        return std::nullopt;
    if (in.done())
        return time;
    time.utcOffset = parseUtcOffset(in.rest());
    return time.utcOffset ? std::optional(time) : std::nullopt;
}

std::chrono::seconds utcOffsetAt(Instant time, const QTimeZone& zone) {
    return std::chrono::seconds(zone.offsetFromUtc(dateTimeOf(time, QTimeZone::utc())));
}

/// The instants at which a zone's clocks show a time, which is given as if it were UTC.
std::vector<Instant> instantsOfWallClock(Instant wallClock, const QTimeZone& zone) {
    std::vector<Instant> instants;
    for (const Instant nearby : {wallClock - 24h, wallClock + 24h}) {
        const Instant candidate = wallClock - utcOffsetAt(nearby, zone);
        if (candidate + utcOffsetAt(candidate, zone) == wallClock && std::ranges::count(instants, candidate) == 0)
            instants.push_back(candidate);
    }
    return instants;
}

} // namespace

std::optional<DateOrder> WrittenTime::provenOrder() const {
    if (!orderOpen || (first > 12) == (second > 12))
        return std::nullopt;
    return first > 12 ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

std::optional<Instant> WrittenTime::instant(DateOrder order, std::chrono::minutes zoneless) const {
    const bool swapped = orderOpen && order == DateOrder::DayFirst;
    const int month = swapped ? second : first;
    const int day = swapped ? first : second;
    const auto date = std::chrono::year(year) / month / day;
    if (month > 12 || day > 31 || !date.ok())
        return std::nullopt;
    return Day(date) + timeOfDay - utcOffset.value_or(zoneless);
}

std::optional<WrittenTime> readTime(std::string_view text) {
    if (auto plain = readPlainTime(text))
        return plain;
    const auto translated = withoutLocalWords(text);
    return translated ? readPlainTime(*translated) : std::nullopt;
}

Instant timeOfSpreadsheetDays(double days, bool countsFrom1904) {
    const Day epoch(countsFrom1904 ? std::chrono::year(1904) / 1 / 1 : std::chrono::year(1899) / 12 / 30);
    return epoch + std::chrono::seconds(std::llround(days * 86'400));
}

std::vector<Instant> readingsOf(const QString& text, const QTimeZone& zone) {
    const auto written = readTime(text.toStdString());
    if (!written || (written->isAmbiguous() && !written->dotted))
        return {};
    const auto time = written->instant(written->provenOrder().value_or(DateOrder::DayFirst), 0min);
    if (!time)
        return {};
    return written->utcOffset ? std::vector{*time} : instantsOfWallClock(*time, zone);
}

std::optional<Instant> parseTime(const QString& text, const QTimeZone& zone) {
    const std::vector<Instant> readings = readingsOf(text, zone);
    return readings.size() == 1 ? std::optional(readings.front()) : std::nullopt;
}

QString editableTime(Instant time, const QTimeZone& zone, const QString& pattern) {
    const std::chrono::seconds offset = utcOffsetAt(time, zone);
    QString text = dateTimeOf(time + offset, QTimeZone::utc()).toString(pattern);
    if (instantsOfWallClock(time + offset, zone).size() > 1)
        text += ' ' + format::utcOffset(std::chrono::floor<std::chrono::minutes>(offset));
    return text;
}

std::optional<std::chrono::minutes> parseUtcOffset(std::string_view text) {
    TimeScanner in(text);
    if ((in.take('z') || in.take("utc") || in.take("gmt")) && in.done())
        return 0min;
    const bool west = in.take('-');
    const bool signWritten = west || in.take('+');
    const auto hours = in.number(2);
    in.take(':');
    const auto minutes = in.number(2);
    const auto offset = hours.value * 1h + minutes.value * 1min;
    if (!in.done() || hours.digits == 0 || minutes.digits == 1 || minutes.value >= 60 || offset > 14h ||
        (!signWritten && offset != 0min))
        return std::nullopt;
    return west ? -offset : offset;
}

} // namespace headroom
