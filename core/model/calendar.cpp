#include "core/model/calendar.h"

#include "core/model/error.h"
#include "core/model/time_text.h"

#include <QLocale>
#include <QRegularExpression>

namespace headroom {
namespace {

int daysSince(int weekday, QDate date) {
    return (date.dayOfWeek() - weekday + kDaysInWeek) % kDaysInWeek;
}

/// In English or the user's language, whole or cut to three letters or more.
std::optional<int> weekdayNamed(const QString& word) {
    constexpr qsizetype kFewestLetters = 3;
    for (const QLocale& locale : {QLocale::c(), QLocale::system()}) {
        for (int weekday = Qt::Monday; weekday <= Qt::Sunday; ++weekday) {
            if (word.size() >= kFewestLetters && locale.dayName(weekday).startsWith(word, Qt::CaseInsensitive))
                return weekday;
        }
    }
    return std::nullopt;
}

/// The day from which weekdays and dates without a year count back.
QDate latestDayOf(const TypingContext& context) {
    const bool isCurrent = context.data.end > context.present - std::chrono::weeks(1);
    return dateTimeOf(isCurrent ? context.present : context.data.last(), context.zone).date();
}

std::optional<QDate> dateOfWritten(const QString& text) {
    const std::optional<Instant> midnight = parseTime(text);
    return midnight ? std::optional(dateTimeOf(*midnight, QTimeZone::utc()).date()) : std::nullopt;
}

std::optional<QDate> dateNamed(QString words, const TypingContext& context) {
    if (words.isEmpty())
        return dateTimeOf(context.shown, context.zone).date();
    const QDate today = dateTimeOf(context.present, context.zone).date();
    if (words == Text::tr("today"))
        return today;
    if (words == Text::tr("yesterday"))
        return today.addDays(-1);
    const QDate latest = latestDayOf(context);
    const QString last = Text::tr("last") + ' ';
    const QDate until = words.startsWith(last) ? latest.addDays(-1) : latest;
    if (const auto weekday = weekdayNamed(words.remove(last)))
        return until.addDays(-daysSince(*weekday, until));
    if (const auto date = dateOfWritten(words))
        return date;
    const auto date = dateOfWritten(words + ' ' + QString::number(latest.year()));
    return date && *date > latest ? date->addYears(-1) : date;
}

} // namespace

TimeRange rangeOfDays(QDate first, QDate last, const QTimeZone& zone) {
    return {timepointOf(instantOf(first.startOfDay(zone))), timepointOf(instantOf(last.addDays(1).startOfDay(zone)))};
}

QDate dateOf(Timepoint timepoint, const QTimeZone& zone) {
    return dateTimeOf(timepoint, zone).date();
}

TimeRange monthOf(Timepoint timepoint, const QTimeZone& zone) {
    return rangeNamed(NamedRange::ThisMonth, timepoint, zone, Qt::Monday);
}

std::vector<TimeRange> monthsOver(TimeRange range, const QTimeZone& zone) {
    std::vector<TimeRange> months;
    for (Timepoint start = range.start; start < range.end; start = months.back().end)
        months.push_back(monthOf(start, zone));
    return months;
}

TimeRange rangeNamed(NamedRange name, Instant present, const QTimeZone& zone, Qt::DayOfWeek firstDayOfWeek) {
    const QDate today = dateTimeOf(present, zone).date();
    const QDate week = today.addDays(-daysSince(firstDayOfWeek, today));
    const QDate month = today.addDays(1 - today.day());
    switch (name) {
    case NamedRange::Yesterday: return rangeOfDays(today.addDays(-1), today.addDays(-1), zone);
    case NamedRange::ThisWeek: return rangeOfDays(week, week.addDays(kDaysInWeek - 1), zone);
    case NamedRange::LastWeek: return rangeOfDays(week.addDays(-kDaysInWeek), week.addDays(-1), zone);
    case NamedRange::ThisMonth: return rangeOfDays(month, month.addMonths(1).addDays(-1), zone);
    case NamedRange::LastMonth: return rangeOfDays(month.addMonths(-1), month.addDays(-1), zone);
    case NamedRange::Today: break;
    }
    return rangeOfDays(today, today, zone);
}

Instant presentOf(const Capacity& capacity, Instant now) {
    return capacity.simulated && !capacity.span.empty() ? capacity.span.end - 1ms : now;
}

Instant presentOf(std::span<const Capacity> capacities, Instant now) {
    Instant latest;
    for (const Capacity& capacity : recordedOrAll(capacities))
        latest = std::max(latest, presentOf(capacity, now));
    return capacities.empty() ? now : latest;
}

std::vector<Capacity> recordedOrAll(std::span<const Capacity> capacities) {
    std::vector<Capacity> chosen(std::from_range, capacities);
    if (!std::ranges::all_of(chosen, &Capacity::simulated))
        std::erase_if(chosen, std::mem_fn(&Capacity::simulated));
    return chosen;
}

TypedTime readTypedTime(const QString& text, const TypingContext& context) {
    static const QRegularExpression dayAndClock(R"(^(.*?),? ?(?:at )?(\b\d{1,2}(?::\d\d.*| ?[ap]m))?$)");
    const QRegularExpressionMatch parts = dayAndClock.match(text.simplified().toLower());
    QString clock = parts.captured(2);
    if (std::vector<Instant> readings = readingsOf(text, context.zone); text.contains(':') && !readings.empty())
        return {.readings = std::move(readings)};
    const std::optional<QDate> date = dateNamed(parts.captured(1), context);
    if (!date || text.trimmed().isEmpty())
        return {};
    if (clock.isEmpty())
        return {.readings = {instantOf(date->startOfDay(context.zone))}, .wholeDay = date};
    static const QRegularExpression bareHour(R"(^(\d+) ?(?=[ap]m))");
    clock.replace(bareHour, R"(\1:00 )");
    return {.readings = readingsOf(date->toString(Qt::ISODate) + ' ' + clock.toUpper(), context.zone)};
}

} // namespace headroom
