#include "ui/charts/analysis_figures.h"

#include "core/history/consumer_directory.h"
#include "core/history/patterns.h"
#include "core/model/format.h"
#include "ui/charts/timeline_figure.h"

namespace headroom {
namespace {

/// Averages are drawn in columns this many pixels wide.
constexpr int kAveragePixels = 4;

/// A load as an average share of the capacity over a column's windows.
double averagePctOf(double cuMs, const Aggregate& column) {
    return column.usedCuMs > 0 ? cuMs / column.usedCuMs * column.meanPct() : column.meanPct();
}

Series peakLine(const History& history, TimeRange range, Timepoints shift, int width, Series series) {
    for (const auto& [part, values] : makeFrame(history, {range.start - shift, range.end - shift}, width).columns)
        series.add({part.start + shift, part.end + shift}, values.peakPct, values.peakPct);
    return series;
}

} // namespace

Figure workloadFigure(const History& history, TimeRange range, const Look& look, int width) {
    constexpr std::size_t kNamedWorkloads = 8;
    const Frame frame = makeFrame(history, range, std::max(1, width / kAveragePixels));
    const Ranking ranking = rankConsumers(history, range, Dimension::Workload);
    Pane pane{Text::tr("Load by workload"),
              Text::tr("% of capacity, average of each %1").arg(format::duration(frame.columnWidth)),
              Text::tr("Billable smoothed load. These are averages; the Timeline page shows the peaks."),
              "%",
              "",
              true};
    pane.stacked = true;
    // From the bottom of the stack up.
    std::vector<std::string> codes;
    for (const Ranking::Entry& entry :
         std::span(ranking.entries).first(std::min(kNamedWorkloads, ranking.entries.size()))) {
        codes.push_back(entry.consumer.name);
        pane.series.push_back(seriesOf(look, {"workload " + entry.consumer.title(),
                                              entry.consumer.title(),
                                              {},
                                              look.colors.workload(entry.consumer.name)}));
    }
    if (ranking.restCuMs > 0 || ranking.entries.size() > codes.size())
        pane.series.push_back(seriesOf(
            look, {"workload rest", Text::tr("Other or not broken down"), {}, look.colors.stage(Stage::Unknown)}));
    for (const auto& [part, values] : frame.columns) {
        std::vector<double> loadsCuMs(codes.size() + 1);
        loadsCuMs.back() = values.usedCuMs;
        history.workloads(part).forEach([&](const Breakdown::Entry& entry) {
            loadsCuMs[static_cast<std::size_t>(std::ranges::find(codes, entry.code) - codes.begin())] +=
                entry.usage.billable();
            loadsCuMs.back() -= entry.usage.billable();
        });
        double belowCuMs = 0;
        for (std::size_t layer = 0; layer < pane.series.size(); ++layer) {
            const double aboveCuMs = belowCuMs + (pane.series[layer].hidden ? 0 : std::max(0.0, loadsCuMs[layer]));
            pane.series[layer].add(part, averagePctOf(std::exchange(belowCuMs, aboveCuMs), values),
                                   averagePctOf(aboveCuMs, values));
        }
    }
    std::ranges::reverse(pane.series);
    Figure figure = figureOver(frame, look);
    figure.panes.push_back(std::move(pane));
    return figure;
}

Series consumerSeries(const History& history, TimeRange range, const Consumer& consumer, const Look& look, int width,
                      const std::stop_token& stop) {
    const Frame frame = makeFrame(history, range, std::max(1, width / kAveragePixels));
    std::vector<TimeRange> parts;
    std::ranges::transform(frame.columns, std::back_inserter(parts), &Column::range);
    const std::vector<double> loadsCuMs = loadCuMsOf(history, consumer, parts, stop);
    const Consumer current =
        consumer.by == Dimension::Workload ? consumer : ConsumerDirectory::of(history, consumer.by).current(consumer);
    Series series = seriesOf(look, {"focus", current.fullTitle(),
                                    Text::tr("The consumer chosen on the Consumers page, as an average."),
                                    look.colors.focus, Series::Style::Line});
    for (std::size_t i = 0; i < parts.size(); ++i) {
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
    Pane pane{Text::tr("Week on week"),
              Text::tr("peak utilization"),
              Text::tr("The last seven days of the visible range, over an earlier week."),
              "%",
              "",
              true};
    const int columns = std::max(1, width / 2);
    pane.series = {
        peakLine(history, week, week.start - earlier, columns,
                 seriesOf(look, {"earlier week", before, {}, look.colors.stage(Stage::Unknown)})),
        peakLine(
            history, week, {}, columns,
            seriesOf(look, {"this week", Text::tr("This week"), {}, look.colors.background, Series::Style::Line}))};
    if (pane.series.front().marks.empty() && !pane.series.front().hidden)
        pane.emptyNote = Text::tr("No data %1").arg(before);
    return {look, week, {std::move(pane)}};
}

Figure floorFigure(const History& history, TimeRange, const Look& look, int) {
    Pane pane{Text::tr("Background floor"),
              Text::tr("by week"),
              Text::tr("The usual background load of each week: the median of its hours. As it creeps up, reports have "
                       "less room."),
              "%",
              "",
              true};
    Series& floor = pane.series.emplace_back(Series{{}, Text::tr("Background"), {}, look.colors.background});
    for (const WeekFloor& week : weeklyFloors(history, look.zone))
        floor.add(week.range, 0, week.backgroundPct);
    if (floor.marks.empty())
        pane.emptyNote = Text::tr("This data does not tell background from interactive");
    return {look, history.capacity().span, {std::move(pane)}};
}

Readout readoutOf(const Figure& figure, Timepoint at) {
    Readout readout{at, format::timepoint(at, figure.look.zone)};
    for (const Pane& pane : figure.panes) {
        for (const Series& series : pane.series) {
            const auto mark = std::ranges::upper_bound(series.marks, at, {}, [](const Mark& m) { return m.range.end; });
            if (mark == series.marks.end() || !mark->range.contains(at) || (!pane.hasLimit && mark->high == 0))
                continue;
            const bool isLayer = pane.stacked && series.style == Series::Style::Area;
            readout.title = format::range(mark->range, figure.look.zone);
            const double value = std::abs(mark->high - (isLayer ? mark->low : 0));
            const QString& suffix = series.onRightAxis ? pane.rightSuffix : pane.suffix;
            readout.lines.push_back(
                {series.color, series.name, suffix == "%" ? format::percent(value) : format::number(value) + suffix});
        }
    }
    return readout;
}

} // namespace headroom
