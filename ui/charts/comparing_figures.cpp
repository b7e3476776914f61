#include "ui/charts/comparing_figures.h"

#include "core/model/format.h"
#include "ui/charts/timeline_figure.h"

#include <ranges>

namespace headroom {
namespace {

/// Lines that cross stay readable with columns this wide.
constexpr int kPixelsPerComparedColumn = 3;

Series lineOf(Series series, std::span<const Column> columns, Timepoints shift, const auto& valueOf) {
    for (const auto& [part, values] : columns)
        series.add({part.start + shift, part.end + shift}, valueOf(values), valueOf(values));
    return series;
}

double meanPctOf(const Aggregate& values) {
    return values.meanPct();
}

double delayPctOf(const Aggregate& values) {
    return values.linePct[kDelayLine].high;
}

Pane averagePane(const Frame& frame) {
    return percentPane(
        {.title = Text::tr("Utilization"),
         .unit = Text::tr("% of own base capacity, average of each %1").arg(format::duration(frame.columnWidth))});
}

} // namespace

SideBySide SideBySide::of(const History& history, TimeRange range, const Look& look, int width) {
    const std::optional<History> another = history.ofCapacity(look.comparedWith.capacityId);
    const History& other = another ? *another : history;
    const TimeRange otherRange = look.comparedWith.rangeBeside(range, look.zone);
    const Timepoints shift = range.start - otherRange.start;
    const int columns = std::max(1, width / kPixelsPerComparedColumn);
    const Frame frame = makeFrame(history, range, columns);
    const Frame otherFrame = makeFrame(other, otherRange, columns);

    SideBySide compared{.sides = {ComparedSide::of(history, range), ComparedSide::of(other, otherRange)},
                        .figure = figureOver(frame, look)};
    Figure& figure = compared.figure;
    const Series first{.name = Text::tr("A: %1").arg(sideName(compared.sides, 0, look.zone)),
                       .color = look.colors.background,
                       .style = Series::Style::Line,
                       .tag = Text::tr("A")};
    const Series second{.name = Text::tr("B: %1").arg(sideName(compared.sides, 1, look.zone)),
                        .color = look.colors.add,
                        .style = Series::Style::Line,
                        .tag = Text::tr("B")};
    const auto addPane = [&](Pane pane, const auto& valueOf) {
        pane.series = {lineOf(second, otherFrame.columns, shift, valueOf), lineOf(first, frame.columns, {}, valueOf)};
        figure.panes.push_back(std::move(pane));
    };
    addPane(averagePane(frame), meanPctOf);
    addPane(percentPane({.title = lineName(kDelayLine), .unit = Text::tr("peak"), .weight = 0.7}), delayPctOf);
    figure.ribbonNames = {first.tag, second.tag};
    for (const auto& [part, stage] : figureOver(otherFrame, look).stages)
        figure.otherStages.push_back({.range = {part.start + shift, part.end + shift}, .stage = stage});
    return compared;
}

Figure tenantFigure(std::span<const CapacityOverview> overviews, const HistorySource& historyOf, TimeRange range,
                    const Look& look, int width) {
    constexpr std::size_t kMostLines = 5;
    Figure figure{.look = look, .range = range};
    for (const CapacityOverview& overview : overviews | std::views::take(kMostLines)) {
        const Frame frame = makeFrame(historyOf(overview.capacity), range, width / kPixelsPerComparedColumn);
        if (figure.panes.empty())
            figure.panes.push_back(averagePane(frame));
        std::vector<Series>& lines = figure.panes.front().series;
        const QString number = QString::number(lines.size() + 1);
        const Series line{.name = Text::tr("%1: %2").arg(number, overview.capacity.name),
                          .color = look.colors.ranked(lines.size() + 1),
                          .style = Series::Style::Line,
                          .tag = number};
        lines.push_back(lineOf(line, frame.columns, {}, meanPctOf));
    }
    if (overviews.size() > kMostLines)
        figure.panes.front().title = Text::tr("Utilization of the %1 worst").arg(kMostLines);
    return figure;
}

} // namespace headroom
