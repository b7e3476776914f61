#include "core/model/format.h"

#include "core/model/error.h"
#include "core/model/units.h"

#include <QLocale>

namespace headroom::format {
namespace {

/// The user's locale; the C locale, which has no digit grouping, reads as English.
QLocale readingLocale() {
    const QLocale user;
    return user.language() == QLocale::C ? QLocale(QLocale::English, QLocale::UnitedStates) : user;
}

int decimalsFor(double value, int significantDigits) {
    if (value == 0 || !std::isfinite(value))
        return 0;
    return std::clamp(significantDigits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 6);
}

QString withoutTrailingZeros(double value, int decimals) {
    if (decimals == 0)
        return fixed(value, 0);
    auto scaled = static_cast<std::int64_t>(std::fmod(std::round(std::abs(value) * std::pow(10, decimals)), 1e15));
    for (; decimals > 0 && scaled % 10 == 0; --decimals)
        scaled /= 10;
    return fixed(value, decimals);
}

QString timeText(Instant time, const QTimeZone& zone, const QString& pattern) {
    return readingLocale().toString(dateTimeOf(time, zone), pattern);
}

} // namespace

QString unknown() {
    return QStringLiteral("–");
}

QString fixed(double value, int decimals) {
    return isKnown(value) ? readingLocale().toString(value == 0 ? 0.0 : value, 'f', decimals) : unknown();
}

QString number(double value) {
    return isKnown(value) ? withoutTrailingZeros(value, decimalsFor(value, 4)) : unknown();
}

QString count(std::int64_t value) {
    return readingLocale().toString(static_cast<qlonglong>(value));
}

QString counted(std::int64_t value, const QString& one, const QString& many) {
    return (value == 1 ? one : many).arg(count(value));
}

QString percent(double pct) {
    if (!isKnown(pct))
        return unknown();
    const double from100 = std::abs(pct - 100);
    const int decimals = from100 < 1 && from100 > 1e-6 ? decimalsFor(from100, 1) : decimalsFor(pct, 3);
    return withoutTrailingZeros(pct, decimals) + '%';
}

QString cuHours(double cuMs) {
    return Text::tr("%1 CU-hours").arg(number(toCuHours(cuMs)));
}

QString duration(double minutes) {
    if (!isKnown(minutes))
        return unknown();
    const auto twoUnits = [](std::int64_t small, std::int64_t perLarge, const QString& large, const QString& rest) {
        const QString head = large.arg(count(small / perLarge));
        return small % perLarge == 0 ? head : head + ' ' + rest.arg(small % perLarge);
    };
    const std::int64_t seconds = std::llround(minutes * 60);
    if (minutes == 0)
        return Text::tr("%1 min").arg(0);
    if (seconds < 60)
        return seconds == 0 ? Text::tr("under 1 s") : Text::tr("%1 s").arg(seconds);
    if (minutes < 60)
        return twoUnits(seconds, 60, Text::tr("%1 min"), Text::tr("%1 s"));
    if (minutes < 48 * 60)
        return twoUnits(std::llround(minutes), 60, Text::tr("%1 h"), Text::tr("%1 min"));
    return twoUnits(std::llround(minutes / 60), 24, Text::tr("%1 d"), Text::tr("%1 h"));
}

QString duration(Timepoints length) {
    return duration(minutesOf(length));
}

QString timepoint(Instant time, const QTimeZone& zone) {
    return timeText(time, zone, "ddd d MMM yyyy HH:mm:ss");
}

QString date(Day day) {
    return timeText(day, QTimeZone::utc(), "ddd d MMM yyyy");
}

QString date(QDate day) {
    return date(dayOf(day));
}

QString month(Instant time, const QTimeZone& zone) {
    const QDate day = dateTimeOf(time, zone).date();
    return readingLocale().standaloneMonthName(day.month()) + ' ' + QString::number(day.year());
}

QString shortTime(Instant time, const QTimeZone& zone) {
    return timeText(time, zone, "ddd d MMM HH:mm");
}

QString range(TimeRange range, const QTimeZone& zone) {
    const bool wholeMinutes = indexOf(range.start) % 2 == 0 && indexOf(range.end) % 2 == 0;
    const QString clock = wholeMinutes || range.length() > 6h ? "HH:mm" : "HH:mm:ss";
    const QDate first = dateTimeOf(range.start, zone).date();
    const QDate last = dateTimeOf(range.end, zone).date();
    const QString dated = "d MMM yyyy " + clock;
    const bool yearOnce = first != last && first.year() == last.year();
    return timeText(range.start, zone, yearOnce ? "d MMM " + clock : dated) + QStringLiteral(" – ") +
           timeText(range.end, zone, first == last ? clock : dated);
}

QString utcOffset(std::chrono::minutes offset) {
    const auto size = static_cast<int>(std::chrono::abs(offset).count());
    return QString::asprintf("%c%02d:%02d", offset < 0min ? '-' : '+', size / 60, size % 60);
}

void appendIso(std::string& text, Instant time) {
    const Day day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss clock(time - day);
    const std::size_t start = text.size();
    text += "0000-00-00T00:00:00";
    const auto put = [&](std::size_t lastDigit, std::int64_t value) {
        for (; value > 0; value /= 10)
            text[start + lastDigit--] = static_cast<char>('0' + value % 10);
    };
    put(3, static_cast<int>(date.year()) % 10000);
    put(6, static_cast<unsigned>(date.month()));
    put(9, static_cast<unsigned>(date.day()));
    put(12, clock.hours().count());
    put(15, clock.minutes().count());
    put(18, clock.seconds().count());
    if (clock.subseconds() != 0ms) {
        text += ".000";
        put(22, clock.subseconds().count());
    }
    text += 'Z';
}

std::string iso(Instant time) {
    std::string text;
    appendIso(text, time);
    return text;
}

} // namespace headroom::format
