#include "ui/charts/analysis_figures.h"

#include "core/history/consumer_directory.h"
#include "core/history/patterns.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/results/consumer_titles.h"
#include "ui/charts/timeline_figure.h"

#include <ranges>

namespace headroom {
namespace {

/// Averages are drawn in columns this many pixels wide.
constexpr int kAveragePixels = 4;
/// And the peaks of two weeks in columns this wide.
constexpr int kPeakPixels = 2;

/// A load as an average share of the capacity over a column's timepoints.
double averagePctOf(double cuMs, const Aggregate& column) {
    return column.usedCuMs > 0 ? cuMs / column.usedCuMs * column.meanPct() : column.meanPct();
}

Series peakLine(const History& history, TimeRange range, Timepoints shift, int width, Series series) {
    for (const auto& [part, values] : makeFrame(history, {range.start - shift, range.end - shift}, width).columns)
        series.add({part.start + shift, part.end + shift}, values.peakPct, values.peakPct);
    return series;
}

/// For each of some consumers, its load in each column.
using ColumnLoads = std::vector<std::vector<double>>;

std::vector<TimeRange> rangesOf(std::span<const Column> columns) {
    return {std::from_range, columns | std::views::transform(&Column::range)};
}

ColumnLoads workloadLoadsCuMs(const History& history, std::span<const Consumer> workloads,
                              std::span<const Column> columns) {
    ColumnLoads loads(workloads.size(), std::vector<double>(columns.size()));
    for (std::size_t column = 0; column < columns.size(); ++column) {
        history.workloads(columns[column].range).forEach([&](const Breakdown::Entry& entry) {
            if (const auto named = std::ranges::find(workloads, entry.code, &Consumer::name); named != workloads.end())
                loads[static_cast<std::size_t>(named - workloads.begin())][column] += entry.usage.billable();
        });
    }
    return loads;
}

/// One layer for each consumer, from the bottom up, and a further one, if there is any, with the rest.
void stackLoads(std::span<Series> layers, const ColumnLoads& loadsCuMs, std::span<const Column> columns) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const Aggregate& values = columns[column].values;
        std::vector<double> amountsPct;
        double restCuMs = values.usedCuMs;
        for (const std::vector<double>& ofConsumer : loadsCuMs) {
            const double cuMs = knownOr(ofConsumer[column], 0);
            amountsPct.push_back(averagePctOf(cuMs, values));
            restCuMs -= cuMs;
        }
        amountsPct.push_back(averagePctOf(std::max(0.0, restCuMs), values));
        stackOn(layers, columns[column].range, amountsPct);
    }
}

Frame frameOfAverages(const History& history, TimeRange range, int width) {
    return makeFrame(history, range, std::max(1, width / kAveragePixels));
}

const Mark* markAt(const Series& series, Timepoint at) {
    const auto mark = std::ranges::upper_bound(series.marks, at, {}, [](const Mark& each) { return each.range.end; });
    return mark != series.marks.end() && mark->range.contains(at) ? &*mark : nullptr;
}

} // namespace

QString loadChartTitle(Dimension by) {
    switch (by) {
    case Dimension::Workspace: return Text::tr("Load by workspace");
    case Dimension::Item: return Text::tr("Load by item");
    case Dimension::Operation: return Text::tr("Load by operation");
    case Dimension::User: return Text::tr("Load by user");
    case Dimension::Domain: return Text::tr("Load by domain");
    case Dimension::Workload: break;
    }
    return Text::tr("Load by workload");
}

Figure loadFigure(const History& history, TimeRange range, const Look& look, int width, const std::stop_token& stop) {
    constexpr std::size_t kNamedConsumers = 8;
    constexpr qsizetype kLongestLegendName = 36;
    const bool isByWorkload = look.stackedBy == Dimension::Workload;
    const Frame frame = frameOfAverages(history, range, width);
    const Ranking ranking = rankConsumers(history, range, look.stackedBy, stop);
    Pane pane = percentPane(
        {.title = loadChartTitle(look.stackedBy),
         .unit = Text::tr("% of base capacity, average of each %1").arg(format::duration(frame.columnWidth)),
         .help = Text::tr("Billable smoothed load. These are averages; the Timeline page shows the peaks."),
         .stacked = true});
    std::vector<Consumer> named;
    for (const Ranking::Entry& entry : ranking.entries | std::views::take(kNamedConsumers)) {
        const Consumer& consumer = named.emplace_back(entry.consumer);
        const QString name = fullConsumerTitle(consumer);
        pane.series.push_back(seriesOf(look, {.key = "load " + name,
                                              .name = shortened(name, kLongestLegendName),
                                              .help = name,
                                              .color = isByWorkload ? look.colors.workload(consumer.name)
                                                                    : look.colors.ranked(pane.series.size())}));
    }
    if (ranking.restCuMs > 0 || ranking.entries.size() > named.size())
        pane.series.push_back(seriesOf(look, {.key = "load rest",
                                              .name = Text::tr("Other or not broken down"),
                                              .color = look.colors.stage(Stage::Unknown)}));
    const ColumnLoads loadsCuMs = isByWorkload ? workloadLoadsCuMs(history, named, frame.columns)
                                               : loadsCuMsOf(history, named, rangesOf(frame.columns), stop);
    stackLoads(pane.series, loadsCuMs, frame.columns);
    std::ranges::reverse(pane.series); // The tallest is drawn first.
    Figure figure = figureOver(frame, look);
    figure.panes.push_back(std::move(pane));
    return figure;
}

Series consumerSeries(const History& history, TimeRange range, const Consumer& consumer, const Look& look, int width,
                      const std::stop_token& stop) {
    const Frame frame = frameOfAverages(history, range, width);
    const std::vector<TimeRange> parts = rangesOf(frame.columns);
    const std::vector<double> loadsCuMs = loadCuMsOf(history, consumer, parts, stop);
    const Consumer current =
        consumer.by == Dimension::Workload ? consumer : history.directory(consumer.by).current(consumer);
    Series series = seriesOf(look, {.key = "focus",
                                    .name = fullConsumerTitle(current),
                                    .help = Text::tr("The consumer chosen on the Consumers page, as an average."),
                                    .color = look.colors.focus,
                                    .style = Series::Style::Line});
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!isKnown(loadsCuMs[i]))
            continue;
        const double pct = averagePctOf(loadsCuMs[i], frame.columns[i].values);
        series.add(parts[i], pct, pct);
    }
    return series;
}

Figure weekOverlayFigure(const History& history, TimeRange range, const Look& look, int width) {
    const TimeRange week{range.end - 7 * kTimepointsPerDay, range.end};
    // By the calendar, so that office hours line up across a change of the clocks.
    const Timepoint earlier = timepointOf(instantOf(dateTimeOf(week.start, look.zone).addDays(-7LL * look.weeksBack)));
    const QString before = format::counted(look.weeksBack, Text::tr("%1 week before"), Text::tr("%1 weeks before"));
    const int columns = std::max(1, width / kPeakPixels);
    const Series earlierWeek =
        peakLine(history, week, week.start - earlier, columns,
                 seriesOf(look, {.key = "earlier week", .name = before, .color = look.colors.stage(Stage::Unknown)}));
    const Series thisWeek = peakLine(history, week, Timepoints(0), columns,
                                     seriesOf(look, {.key = "this week",
                                                     .name = Text::tr("This week"),
                                                     .color = look.colors.background,
                                                     .style = Series::Style::Line}));
    Pane pane = percentPane({.title = Text::tr("Week on week"),
                             .unit = Text::tr("peak utilization"),
                             .help = Text::tr("The last seven days of the visible range, over an earlier week."),
                             .series = {earlierWeek, thisWeek}});
    if (earlierWeek.marks.empty() && !earlierWeek.hidden)
        pane.emptyNote =
            format::counted(look.weeksBack, Text::tr("No data %1 week before"), Text::tr("No data %1 weeks before"));
    return {.look = look, .range = week, .panes = {std::move(pane)}};
}

Figure floorFigure(const History& history, TimeRange, const Look& look, int) {
    Pane pane = percentPane({.title = Text::tr("Background floor"),
                             .unit = Text::tr("by week"),
                             .help = Text::tr("The usual background load of each week: the median of its hours. As it "
                                              "creeps up, reports have less room.")});
    Series& floor = pane.series.emplace_back(Series{.name = Text::tr("Background"), .color = look.colors.background});
    for (const WeekFloor& week : weeklyFloors(history, look.zone))
        floor.add(week.range, 0, week.backgroundPct);
    if (floor.marks.empty())
        pane.emptyNote = Text::tr("This data does not tell background from interactive");
    return {.look = look, .range = history.capacity().span, .panes = {std::move(pane)}};
}

Readout readoutOf(const Figure& figure, Timepoint at) {
    Readout readout{.at = at, .title = format::timepoint(at, figure.look.zone)};
    for (const Pane& pane : figure.panes) {
        for (const Series& series : pane.series) {
            const Mark* mark = markAt(series, at);
            if (mark == nullptr || (!pane.hasLimit && mark->high == 0))
                continue;
            const bool isLayer = pane.stacked && series.style == Series::Style::Area;
            readout.title = format::range(mark->range, figure.look.zone);
            const double value = std::abs(mark->high - (isLayer ? mark->low : 0));
            const QString& suffix = series.onRightAxis ? pane.rightSuffix : pane.suffix;
            const QString text = suffix == "%" ? format::percent(value) : format::number(value) + suffix;
            const bool isBand = series.style == Series::Style::Band;
            readout.lines.push_back(
                {.color = series.color,
                 .name = series.name,
                 .value = isBand ? Text::tr("%1 to %2").arg(format::percent(mark->low), text) : text});
        }
    }
    return readout;
}

} // namespace headroom
