#include "ui/charts/growth_figure.h"

#include "core/model/format.h"
#include "core/results/money/forecast_results.h"

namespace headroom {
namespace {

/// The chart is about when 100% is passed, so it is cut off well above that.
constexpr double kHighestShownPct = 250;

TimeRange rangeOfDaysFrom(Day first, int count, const QTimeZone& zone) {
    return rangeOfDays(dateOf(first), dateOf(first).addDays(count - 1), zone);
}

/// Far enough to see the whole range of the date.
std::chrono::days daysAheadToShow(const GrowthForecast& forecast, Day today) {
    constexpr std::chrono::days kLeast{91};
    constexpr std::chrono::days kMargin{21};
    const DayRange& days = forecast.throttlesFrom;
    if (!days.earliest)
        return kLeast;
    return std::clamp(days.latest ? *days.latest - today + kMargin : kForecastHorizon, kLeast, kForecastHorizon);
}

} // namespace

Figure growthFigure(const GrowthForecast& forecast, const Look& look) {
    const Colors& colors = look.colors;
    bool isCut = false;
    const auto pctOf = [&](double cu) {
        const double pct = percentOf(cu, forecast.needs.baseCu);
        isCut = isCut || pct > kHighestShownPct;
        return std::min(pct, kHighestShownPct);
    };
    Series usual{.name = Text::tr("Each day"), .color = colors.background};
    Series oneOffs{.name = Text::tr("One-off, set aside"), .color = colors.stage(Stage::Unknown)};
    for (const DailyNeed& need : forecast.needs.days) {
        const bool isOneOff = forecast.trend && std::ranges::contains(forecast.trend->oneOffs, need.day);
        (isOneOff ? oneOffs : usual).add(rangeOfDaysFrom(need.day, 1, look.zone), 0, pctOf(need.cu));
    }

    Figure figure{.look = look, .range = forecast.range};
    Series band{
        .name = Text::tr("Nine of ten futures"), .color = withAlpha(colors.focus, 0.25), .style = Series::Style::Band};
    Series likely{
        .name = Text::tr("Likely busiest day of the week"), .color = colors.focus, .style = Series::Style::Line};
    for (const WeekAhead& week : forecast.weeks) {
        const Day today = forecast.weeks.front().first;
        if (week.first >= today + daysAheadToShow(forecast, today))
            break;
        const TimeRange range = rangeOfDaysFrom(week.first, kDaysInWeek, look.zone);
        band.add(range, pctOf(week.lowCu), pctOf(week.highCu));
        likely.add(range, pctOf(week.likelyCu), pctOf(week.likelyCu));
        figure.range.end = range.end;
    }
    if (const std::optional<Day> day = forecast.throttlesFrom.likely)
        figure.markers.push_back({.at = rangeOfDaysFrom(*day, 1, look.zone).start, .label = format::date(*day)});

    Pane pane = percentPane(
        {.title = Text::tr("Capacity needed"),
         .unit = (isCut ? Text::tr("% of %1, shown up to 250%") : Text::tr("% of %1"))
                     .arg(forecast.capacity.skuAt(forecast.needs.baseCu)),
         .help =
             Text::tr("The smallest capacity on which a day's load throttles nobody. Above 100%, this SKU throttles."),
         .series = {oneOffs, usual, band, likely}});
    std::erase_if(pane.series, [](const Series& series) { return series.marks.empty(); });
    figure.panes.push_back(std::move(pane));
    return figure;
}

Picture growthPicture(const History& history, const ChartRequest& request, const std::stop_token& stop) {
    const TimeRange range = rangeToForecastOn(request.range, history.capacity().span);
    const GrowthForecast forecast = GrowthForecast::of(history, range, request.look.zone, stop);
    Picture picture = figurePicture(Text::tr("Forecast"), history, growthFigure(forecast, request.look));
    picture.note = forecastConclusion(forecast, request.look.zone).headline;
    return picture;
}

} // namespace headroom
