#include "core/results/money/forecast_results.h"

#include "core/model/format.h"
#include "core/results/consumer_results.h"
#include "core/results/money/money_words.h"

namespace headroom {
namespace {

using GrowthFinding = GrowthForecast::Finding;

QString likelyDaysText(const DayRange& days) {
    const QString likely = format::date(days.likely.value());
    if (days.earliest == days.latest)
        return Text::tr("on %1").arg(likely);
    const QString earliest = format::date(days.earliest.value());
    if (!days.latest)
        return Text::tr("around %1 (%2 at the earliest, and perhaps not within two years)").arg(likely, earliest);
    return Text::tr("around %1 (between %2 and %3)").arg(likely, earliest, format::date(*days.latest));
}

QString growthText(const Trend& trend) {
    constexpr double kTenths = 10;
    return format::percent(std::round(kTenths * std::abs(trend.growthPctPerMonth())) / kTenths);
}

QString trendSentence(const Trend& trend) {
    if (!trend.isSloped())
        return Text::tr("The load shows no clear trend.");
    return (trend.compound.slope > 0 ? Text::tr("The load grows by about %1 a month.")
                                     : Text::tr("The load falls by about %1 a month."))
        .arg(growthText(trend));
}

QString forecastHeadline(const GrowthForecast& forecast) {
    const QString sku = forecast.capacity.skuAt(forecast.needs.baseCu);
    if (!forecast.trend && std::ssize(forecast.needs.days) >= kShortestTrend.count())
        return Text::tr("There is no forecast, since too few days have load to show a trend.");
    if (!forecast.trend)
        return format::counted(std::ssize(forecast.needs.days),
                               Text::tr("There is too little history for a forecast: %1 whole day."),
                               Text::tr("There is too little history for a forecast: %1 whole days.")) +
               ' ' + Text::tr("It takes three weeks of timepoints with throttling percentages, and regular load.");
    const QString trend = trendSentence(*forecast.trend);
    const DayRange& days = forecast.throttlesFrom;
    if (forecast.finding == GrowthFinding::TooSmallAlready && forecast.paysOverage)
        return Text::tr("%1 is too small already, and capacity overage pays for the rest.").arg(sku) + ' ' + trend;
    if (forecast.finding == GrowthFinding::TooSmallAlready && days.likely)
        return Text::tr("%1 is too small already, and is likely to throttle again %2.").arg(sku, likelyDaysText(days)) +
               ' ' + trend;
    if (forecast.finding == GrowthFinding::TooSmallAlready)
        return Text::tr("%1 is too small for the load of recent days, and throttles again if that comes back.")
            .arg(sku);
    if (days.likely)
        return Text::tr("%1 starts to throttle %2.").arg(sku, likelyDaysText(days)) + ' ' + trend;
    if (forecast.throttledLately > 0s)
        return trend + ' ' +
               Text::tr("Usual days fit %1, yet it was throttled for %2 in the last two weeks.")
                   .arg(sku, format::duration(forecast.throttledLately));
    if (days.earliest)
        return Text::tr("%1 will probably last over two years, and at least until %2.")
                   .arg(sku, format::date(*days.earliest)) +
               ' ' + trend;
    return trend + ' ' + Text::tr("No throttling is in sight on %1.").arg(sku);
}

QString nextSizePoint(const GrowthForecast& forecast) {
    if (!forecast.throttlesFrom.likely || !forecast.isGrowing())
        return {};
    const QString sku = sizeName(2 * forecast.needs.baseCu, forecast.capacity.sku);
    if (!forecast.onNextSize.likely)
        return Text::tr("%1 would last over two years.").arg(sku);
    return Text::tr("%1 would run out %2.").arg(sku, likelyDaysText(forecast.onNextSize));
}

QString datesText(std::span<const Day> days) {
    QStringList dates;
    for (const Day day : days)
        dates << format::date(day);
    return listText(dates);
}

QStringList patternPoints(const GrowthForecast& forecast, const Trend& trend) {
    constexpr std::size_t kFewestForNewLevel = 2;
    QStringList points;
    if (const std::optional<Day> jump = trend.jumpDay())
        points
            << (trend.jumpFactor() > 1
                    ? Text::tr(
                          "The load stepped up by %1 around %2. That is taken to last, and is not counted as growth.")
                    : Text::tr("The load stepped down by %1 around %2. That is taken to last."))
                   .arg(format::percent(std::round(100 * std::abs(trend.jumpFactor() - 1))), format::date(*jump));
    if (!trend.monthlyPeaks.empty())
        points << Text::tr("A peak came in each of the last two months, and is taken to come each month.");
    if (forecast.lastUnusualDays() >= kFewestForNewLevel)
        points << Text::tr("The last %1 days are far above the trend. If that lasts, it may throttle much sooner.")
                      .arg(forecast.lastUnusualDays());
    if (!trend.oneOffs.empty())
        points << Text::tr("Set aside as one-offs: %1. One like them can throttle at any time.")
                      .arg(datesText(trend.oneOffs));
    return points;
}

QString growthFindingCode(GrowthFinding finding) {
    return QStringList{"too_little_history", "no_trend", "falling", "growing", "too_small_already"}.at(
        std::to_underlying(finding));
}

} // namespace

Conclusion forecastConclusion(const GrowthForecast& forecast, const QTimeZone& zone) {
    Conclusion conclusion{.headline = forecastHeadline(forecast)};
    if (forecast.endsThrottled)
        conclusion.headline.prepend(Text::tr("It is throttling when its data ends.") + ' ');
    if (!forecast.trend)
        return conclusion;
    QStringList& points = conclusion.points;
    if (forecast.growth)
        points << growthSentence(forecast.growth->now, forecast.growth->before) + ' ' +
                      Text::tr("That is a late week against an early one.");
    points << nextSizePoint(forecast) << patternPoints(forecast, *forecast.trend);
    if (forecast.paysOverage && forecast.finding == GrowthFinding::Growing)
        points << Text::tr("Capacity overage is on, so up to its limit you get a bill in place of the throttling.");
    if (forecast.hasRejections)
        points << Text::tr("Work was rejected for over a day in all, so the true demand was higher.");
    if (forecast.needs.isScaled)
        points << Text::tr("It is scaled up and down each week, and that is taken to go on.");
    if (forecast.throttlesFrom.earliest != forecast.throttlesFrom.latest)
        points << Text::tr("The range of dates holds nine of ten likely futures.");
    points << Text::tr("This rests on %1, with its weekly pattern.").arg(format::range(forecast.range, zone));
    points.removeAll(QString());
    return conclusion;
}

Table forecastRecord(const GrowthForecast& forecast, const QTimeZone& zone) {
    using Entry = const GrowthForecast&;
    TableBuilder builder(std::vector{forecast});
    const auto addTime = [&](const QString& key, const std::optional<Day>& day, Timepoint TimeRange::* end) {
        builder.column({.kind = ColumnKind::Time, .key = key}, [day, end, zone](Entry) {
            return day ? Value(Instant(rangeOfDays(dateOf(*day), dateOf(*day), zone).*end)) : Value();
        });
    };
    builder.column({.key = "growth_pct_per_month"},
                   [](Entry r) { return r.trend ? r.trend->growthPctPerMonth() : kUnknown; });
    addTime("throttles_from", forecast.throttlesFrom.likely, &TimeRange::start);
    addTime("earliest", forecast.throttlesFrom.earliest, &TimeRange::start);
    addTime("latest", forecast.throttlesFrom.latest, &TimeRange::end);
    addTime("next_sku_throttles_from", forecast.onNextSize.likely, &TimeRange::start);
    builder.column({.key = "finding"}, [](Entry r) { return growthFindingCode(r.finding); });
    builder.column({.key = "text"}, [zone](Entry r) { return forecastConclusion(r, zone).fullText(); });
    return builder.build();
}

QString runningOutText(const GrowthForecast& forecast) {
    if (forecast.finding == GrowthFinding::TooSmallAlready || forecast.endsThrottled)
        return Text::tr("Already");
    if (!forecast.trend)
        return Text::tr("Too little history");
    const std::optional<Day> day = forecast.throttlesFrom.likely;
    return day ? format::date(*day) : Text::tr("Not in sight");
}

} // namespace headroom
