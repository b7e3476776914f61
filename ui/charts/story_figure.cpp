#include "ui/charts/story_figure.h"

#include "core/model/calendar.h"
#include "core/results/consumer_results.h"
#include "core/results/story_results.h"

#include <ranges>

namespace headroom {
namespace {

TimeRange rangeOfDate(Day day, const QTimeZone& zone) {
    const QDate date = dateTimeOf(day, QTimeZone::utc()).date();
    return rangeOfDays(date, date, zone);
}

Pane dailyCostPane(const Story& story, const Look& look) {
    Series cost{.name = Text::tr("Billable"), .color = look.colors.background};
    for (const auto& [day, sums] : story.days)
        cost.add(rangeOfDate(day, look.zone), 0, toCuS(sums.cuMs));
    return {.title = Text::tr("Cost"),
            .unit = Text::tr("CU-seconds a day, not smoothed"),
            .series = {cost},
            .emptyNote = story.days.empty() ? Text::tr("No day of it in this range") : QString()};
}

/// The one that changed last, or else the dearest.
std::size_t operationToDraw(const Story& story) {
    const auto chosen = std::ranges::max_element(story.operations, {}, [&](const Story::Part<QString>& part) {
        return std::pair(!story.changes.empty() && story.changes.front().operation == part.name, part.sums.cuMs);
    });
    return static_cast<std::size_t>(chosen - story.operations.begin());
}

Pane runCostPane(const Story& story, TimeRange range, const Look& look) {
    const std::size_t operation = operationToDraw(story);
    const QString& name = story.operations.at(operation).name;
    Series cost{.name = name.isEmpty() ? Text::tr("Any operation") : name, .color = look.colors.burndown};
    for (const DailyRuns& day : story.finishedByOperation.at(operation)) {
        if (const TimeRange part = rangeOfDate(day.day, look.zone); part.overlaps(range))
            cost.add(part, 0, toCuS(day.cuMs / day.runs));
    }
    return {.title = Text::tr("Cost of a run"),
            .unit = Text::tr("CU-seconds, average of the day's finished runs"),
            .series = {cost}};
}

Pane dailyRunsPane(const Story& story, const Look& look) {
    const Colors& colors = look.colors;
    std::vector<Series> layers{{.name = Text::tr("Rejected"), .color = colors.stage(Stage::InteractiveRejection)},
                               {.name = Text::tr("Delayed"), .color = colors.stage(Stage::InteractiveDelay)},
                               {.name = Text::tr("Failed"), .color = colors.text},
                               {.name = Text::tr("Others"), .color = colors.preview}};
    for (const auto& [day, sums] : story.days) {
        const std::array troubles{knownOr(sums.rejected, 0), knownOr(sums.delayed, 0), knownOr(sums.failed, 0)};
        const double others = std::max(0.0, sums.runs - troubles[0] - troubles[1] - troubles[2]);
        if (isKnown(sums.runs))
            stackOn(layers, rangeOfDate(day, look.zone), std::array{troubles[0], troubles[1], troubles[2], others});
    }
    std::ranges::reverse(layers); // The tallest is drawn first.
    const bool isUncounted = !story.days.empty() && layers.front().marks.empty();
    return {.title = Text::tr("Runs"),
            .unit = Text::tr("a day"),
            .series = layers,
            .emptyNote = isUncounted ? Text::tr("These daily totals do not count runs") : QString(),
            .stacked = true};
}

} // namespace

Story storyInView(const History& history, TimeRange range, const Look& look, const std::stop_token& stop) {
    range = rangeToRank(history, range);
    // The first runs of a history started before its first timepoint.
    if (range.start <= history.capacity().extent().start)
        range.start -= kTimepointsPerDay;
    return storyOf(std::array{&history}, look.subject.value(), range, look.zone, stop);
}

Figure storyFigure(const History& history, const Story& story, TimeRange range, const Look& look) {
    range = rangeToRank(history, range);
    Figure figure{.look = look,
                  .range = rangeOfDays(dateTimeOf(range.start, look.zone).date(),
                                       dateTimeOf(range.last(), look.zone).date(), look.zone)};
    figure.panes.push_back(dailyCostPane(story, look));
    if (story.subject.by == Dimension::Item && !story.operations.empty())
        figure.panes.push_back(runCostPane(story, figure.range, look));
    figure.panes.push_back(dailyRunsPane(story, look));
    for (const Story::Change& change : story.changes | std::views::reverse) {
        if (const Timepoint at = rangeOfDate(change.day, look.zone).start; figure.range.contains(at))
            figure.markers.push_back({.at = at, .label = Text::tr("A run costs %1").arg(factorText(change))});
    }
    figure.notes = history.notesIn(figure.range);
    return figure;
}

} // namespace headroom
