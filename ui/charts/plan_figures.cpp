#include "ui/charts/plan_figures.h"

#include "core/model/format.h"
#include "core/planning/replay.h"
#include "core/results/money/move_results.h"
#include "core/results/money/plan_results.h"
#include "core/results/money/plan_words.h"
#include "ui/charts/timeline_figure.h"
#include "ui/charts/timeline_panes.h"

namespace headroom {

namespace {

/// Long enough to see a job smoothed over a day come to its end.
constexpr Timepoints kLengthOfRoom = 36h;

using NewWork = LoadForecast::NewWork;
using Projector = std::function<void(const std::function<void(const Window&)>&)>;

Series projectedLine(const Look& look, Series series, TimeRange range, int width, const Projector& play) {
    series = seriesOf(look, std::move(series));
    const Timepoints columnWidth = columnWidthFor(range.length(), width);
    play([&](const Window& timepoint) {
        const double pct = timepoint.linePct[kDelayLine];
        const bool beginsColumn = series.marks.empty() || !series.marks.back().range.contains(timepoint.start);
        if (beginsColumn) {
            series.add(TimeRange{timepoint.start, timepoint.start + columnWidth}.within(range), pct, pct);
            return;
        }
        Mark& column = series.marks.back();
        raiseTo(column.high, pct);
        column.low = column.high; // Only the peak decides, and a band would blur four lines.
    });
    return series;
}

/// Long enough to see waiting succeed.
Timepoints recoveryLength(const std::vector<RecoveryOption>& options) {
    constexpr double kShortestMinutes = 30;
    constexpr double kMostStretchForUsualLoad = 6;
    constexpr double kRoomAfterwards = 1.2;
    constexpr Timepoints kLongest = 14 * kTimepointsPerDay;
    const RecoveryOption& wait = options.front();
    double minutes = std::max(kShortestMinutes, wait.nothingNew.minutesToClearAll());
    if (std::isfinite(wait.usualLoad.minutesToClearAll()))
        minutes = std::clamp(wait.usualLoad.minutesToClearAll(), minutes, kMostStretchForUsualLoad * minutes);
    const double timepoints = minutes / minutesOf(kOneTimepoint) * kRoomAfterwards;
    return Timepoints(static_cast<int>(std::min<double>(timepoints, kLongest.count())));
}

Pane forecastPane(NewWork work) {
    return percentPane(
        {.title = work == NewWork::Usual ? Text::tr("With the usual load") : Text::tr("With nothing new"),
         .unit = lineName(kDelayLine),
         .help = Text::tr(
             "This is a projection. Interactive delay is the last to clear: at or below 100%, nobody is throttled.")});
}

Figure utilizationFigureOf(const PlayedRange& played, const QString& title, const Look& look) {
    Figure figure = timelineFigure(played.frame, look, std::array{TimelinePane::Utilization});
    Pane& pane = figure.panes.front();
    pane.title = title;
    std::erase_if(pane.series, [](const Series& series) { return series.style == Series::Style::Hairline; });
    return figure;
}

} // namespace

Figure comparisonFigure(const Comparison& compared, const Look& look) {
    Figure figure = timelineFigure(compared.played.frame, look);
    const auto paneOf = [&](TimelinePane pane) -> Pane& { return figure.panes.at(static_cast<std::size_t>(pane)); };
    std::erase_if(paneOf(TimelinePane::Utilization).series,
                  [](const Series& series) { return series.style == Series::Style::Hairline; });
    for (Series& line : paneOf(TimelinePane::Throttling).series)
        line.name = line.tag;
    if (compared.otherName.isEmpty())
        return figure;

    const Timepoints shift = figure.range.start - compared.other.frame.range.start;
    const auto moved = [=](TimeRange range) { return TimeRange{range.start + shift, range.end + shift}; };
    figure.ribbonNames = {compared.name, compared.otherName};
    for (const StageSpan& span : figureOver(compared.other.frame, look).stages)
        figure.otherStages.push_back({.range = moved(span.range), .stage = span.stage});

    const auto addOther = [&](TimelinePane which, const QString& name, auto valueOf) {
        Pane& pane = paneOf(which);
        Series series = seriesOf(look, {.key = "other",
                                        .name = name,
                                        .color = look.colors.focus,
                                        .style = Series::Style::Hairline,
                                        .onRightAxis = which == TimelinePane::Overage});
        for (const auto& [range, values] : compared.other.frame.columns)
            series.add(moved(range), valueOf(values), valueOf(values));
        if (std::ranges::any_of(series.marks, [](const Mark& mark) { return mark.high > 0; }))
            pane.emptyNote.clear();
        pane.series.push_back(std::move(series));
    };
    addOther(TimelinePane::Utilization, Text::tr("%1: peak").arg(compared.otherName),
             [](const Aggregate& values) { return values.peakPct; });
    addOther(TimelinePane::Throttling, Text::tr("%1: %2").arg(compared.otherName, lineTag(kDelayLine)),
             [](const Aggregate& values) { return values.linePct[kDelayLine].high; });
    addOther(TimelinePane::Overage, Text::tr("%1: cumulative").arg(compared.otherName),
             [&](const Aggregate& values) { return debtExtent(values, look.debtUnit).high; });
    return figure;
}

Figure forecastFigure(const LoadForecast& forecast, const WaysAhead& ways, std::optional<double> chosenJobCuMs,
                      const Look& look, int width) {
    const Colors& colors = look.colors;
    const std::vector<RecoveryOption>& options = ways.options;
    const Timepoints length = options.empty() ? kLengthOfRoom : recoveryLength(options);
    const double jobCuMs = chosenJobCuMs.value_or(ways.room.largestJobCuMs());
    Figure figure{.look = look, .range = {forecast.window().start, forecast.window().start + length}};
    for (const NewWork work : {NewWork::None, NewWork::Usual}) {
        if (work == NewWork::Usual && forecast.usualDay().empty())
            break;
        Pane& pane = figure.panes.emplace_back(forecastPane(work));
        const auto addLine = [&](const QString& name, const QColor& color, const QString& tag, const Projector& play) {
            pane.series.push_back(projectedLine(
                look, {.key = "ahead " + name, .name = name, .color = color, .style = Series::Style::Line, .tag = tag},
                figure.range, width, play));
        };
        const std::array inks{colors.line(kInteractiveRejectionLine), colors.background, colors.interactive,
                              colors.burndown};
        // Paid overage throttles nobody whatever its line does, so drawing that would mislead.
        for (std::size_t i = 0; i < std::min(options.size(), inks.size()); ++i) {
            if (isKnown(options[i].nothingNew.minutesToClearAll()))
                addLine(remedyName(options[i]), inks[i], remedyTag(options[i]), [&](const auto& visit) {
                    project(forecast, {.remedy = options[i].remedy, .work = work}, length, visit);
                });
        }
        if (!options.empty())
            continue;
        addLine(Text::tr("As it is"), colors.background, {},
                [&](const auto& visit) { project(forecast, {.work = work}, length, visit); });
        addLine(Text::tr("With a job of %1 CU-s").arg(format::number(toCuS(jobCuMs))), colors.focus, Text::tr("Job"),
                [&](const auto& visit) { project(forecast, {.work = work, .jobCuMs = jobCuMs}, length, visit); });
    }
    return figure;
}

Figure planFigure(const History& history, const PlanSubject& subject, const std::optional<Plan>& plan, const Look& look,
                  int width) {
    const TimeRange range = subject.recorded.range;
    if (!plan)
        return timelineFigure(makeFrame(history, range, width), look, std::array{TimelinePane::Utilization});
    if (plan->baseCu() == 0)
        return {.look = look,
                .range = range,
                .panes = {{.title = planTitle(*plan),
                           .emptyNote = Text::tr("F0 has no capacity units, so there is nothing to replay")}}};
    Figure figure =
        utilizationFigureOf(playedRangeOf(subject, *plan, width), Text::tr("Utilization under this plan"), look);
    figure.ribbonNames = {Text::tr("Plan"), Text::tr("Recorded")};
    figure.otherStages = figureOver(makeFrame(history, range, width), look).stages;
    // A schedule has hundreds, and the gaps show its pauses.
    constexpr std::size_t kMostMarkers = 12;
    if (figure.markers.size() > kMostMarkers)
        figure.markers.clear();
    return figure;
}

Figure moveFigure(const MoveOutcome& outcome, const Look& look) {
    const auto figureOf = [&](const MoveOutcome::Side& side) {
        return utilizationFigureOf(side.played, Text::tr("%1 after, on %2").arg(side.capacity.name, side.sku()), look);
    };
    Figure figure = figureOf(outcome.sidesAfter.front());
    if (outcome.sidesAfter.size() == 1)
        return figure;
    Figure other = figureOf(outcome.sidesAfter.back());
    figure.panes.push_back(std::move(other.panes.front()));
    figure.ribbonNames = {Text::tr("To"), Text::tr("From")};
    figure.otherStages = std::move(other.stages);
    return figure;
}

Picture planPicture(const History& history, const ChartRequest& request, const std::stop_token& stop) {
    const Accounts accounts = Accounts::around(history, request.defaultPrices, request.look.zone);
    const Capacity& capacity = history.capacity();
    const WorkHooks hooks{.stop = stop};
    const PlanSubject subject = PlanSubject::of(
        accounts, capacity, PlanRange::inView(request.range, capacity.span).forLoadOf(history), {}, hooks);
    const PlanAdvice advice =
        PlanAdvice::of(subject, request.plan.terms, paidCuOf(accounts, subject.capacityIds()), hooks);
    if (advice.plans.empty())
        throw Error(planConclusion(advice, accounts.zone).headline);
    const std::optional<Plan> plan = advice.planAt(request.plan.shownPlan);
    Picture picture = figurePicture(plan ? planTitle(*plan) : Text::tr("Today: %1").arg(todayTitle(advice)), history,
                                    planFigure(history, subject, plan, request.look, dataWidthIn(request.width)));
    picture.note =
        plan ? Text::tr("Replayed. This plan costs %1 a month.").arg(subject.prices.money(plan->cost.total())) + ' ' +
                   subject.prices.note()
             : Text::tr("As recorded.");
    return picture;
}

Picture movePicture(const History& history, const ChartRequest& request, const std::stop_token& stop) {
    if (request.plan.move.toId.isEmpty())
        throw Error(Text::tr("Choose what to merge or move first, on the Plan page."));
    const Accounts accounts = Accounts::around(history, request.defaultPrices, request.look.zone);
    const MoveOutcome outcome =
        MoveOutcome::of(accounts, request.plan.move, PlanRange::inView(request.range, history.capacity().span),
                        request.plan.terms.delayTolerancePct, dataWidthIn(request.width), {.stop = stop});
    Picture picture = figurePicture(Text::tr("After a merge or move"), history, moveFigure(outcome, request.look));
    picture.note = moveConclusion(outcome, accounts.zone).headline;
    return picture;
}

Picture replayPicture(const History& history, const ChartRequest& request, const std::stop_token& stop) {
    const Comparison compared = compareReplay(history, request.range, request.plan, dataWidthIn(request.width), stop);
    Picture picture =
        figurePicture(Text::tr("Replayed on %1").arg(compared.name), history, comparisonFigure(compared, request.look));
    picture.note = (replayCaveats(replayLimitsOf(history, compared.other.summary)) << picture.note).join(' ').trimmed();
    return picture;
}

Picture recoveryPicture(const History& history, const ChartRequest& request, const std::stop_token& stop) {
    const LoadForecast forecast = requireForecast(history, forecastStart(history.capacity(), request.plan), stop);
    Picture picture =
        figurePicture(isThrottling(forecast) ? Text::tr("Projected recovery") : Text::tr("Projected room"), history,
                      forecastFigure(forecast, waysAhead(forecast, history.capacity(), request.prices, stop),
                                     request.plan.jobCuMs, request.look, dataWidthIn(request.width)));
    picture.note = projectionBasis(forecast, history.capacity(), request.look.zone).join(' ');
    return picture;
}

Picture changePicture(const History& history, const ChartRequest& request, const std::stop_token& stop) {
    const WhatIf whatIf = requireWhatIf(history, request.range, request.plan.change, dataWidthIn(request.width), stop);
    Picture picture =
        figurePicture(describe(request.plan.change), history, comparisonFigure(comparisonOf(whatIf), request.look));
    picture.note = Text::tr("Simulated. %1").arg(differenceOf(whatIf.before, whatIf.after, request.prices));
    return picture;
}

} // namespace headroom
