#include "ui/charts/timeline_panes.h"

#include "core/model/format.h"

namespace headroom {
namespace {

constexpr double kUtilizationWeight = 1.35;
constexpr double kThrottlingWeight = 1.1;
constexpr double kOverageWeight = 0.9;

template <class Predicate>
bool anyColumn(const Frame& frame, Predicate holds) {
    return std::ranges::any_of(frame.columns, [&](const Column& column) { return holds(column.values); });
}

Pane emptyOveragePane(DebtUnit unit) {
    Pane pane{.title = Text::tr("Overage"),
              .help = Text::tr("Usage above 100% is carried forward, and burns down when the capacity has room again."),
              .weight = kOverageWeight};
    switch (unit) {
    case DebtUnit::Minutes:
        pane.unit = Text::tr("CU-s; cumulative in minutes of capacity");
        pane.rightSuffix = Text::tr(" min");
        break;
    case DebtUnit::CuSeconds: pane.unit = Text::tr("CU-s"); break;
    case DebtUnit::Percent:
        pane.unit = Text::tr("% of base capacity");
        pane.suffix = "%";
        pane.rightSuffix = "%";
        break;
    }
    return pane;
}

/// Empty if there is overage to draw.
QString whyNoOverage(const Frame& frame) {
    const auto hasOverage = [](const Aggregate& values) {
        return values.overageCuS.add > 0 || values.overageCuS.burndown > 0 || values.peakDebtCuMs > 0;
    };
    const auto hasFigures = [](const Aggregate& values) {
        return isKnown(values.overageCuS.add) || isKnown(values.peakDebtCuMs);
    };
    if (frame.columns.empty() || anyColumn(frame, hasOverage))
        return {};
    return anyColumn(frame, hasFigures) ? Text::tr("No overage in this range")
                                        : Text::tr("This data has no overage figures");
}

} // namespace

Pane utilizationPane(const Frame& frame, const Look& look) {
    const Colors& colors = look.colors;
    Series preview = seriesOf(look, {.key = "preview",
                                     .name = Text::tr("Preview"),
                                     .help = Text::tr("Preview features: shown, but not billed and not counted."),
                                     .color = colors.preview});
    Series total = seriesOf(look, {.key = "total",
                                   .name = Text::tr("Total"),
                                   .help = Text::tr("Usage that the source does not split by type."),
                                   .color = colors.stage(Stage::Unknown)});
    Series interactive = seriesOf(look, {.key = "interactive",
                                         .name = Text::tr("Interactive"),
                                         .help = Text::tr("Report queries, smoothed over 5 to 64 minutes."),
                                         .color = colors.interactive});
    Series background = seriesOf(look, {.key = "background",
                                        .name = Text::tr("Background"),
                                        .help = Text::tr("Refreshes and jobs, smoothed over 24 hours."),
                                        .color = colors.background});
    Series lowest =
        seriesOf(look, {.key = "lowest",
                        .name = Text::tr("Lowest timepoint"),
                        .help = Text::tr("Each column reaches its highest timepoint; this line marks its lowest."),
                        .color = colors.isDark ? colors.text : mixed(colors.background, Qt::black, 0.6),
                        .style = Series::Style::Hairline});
    const bool stacked = !interactive.hidden && !background.hidden;
    for (const auto& [range, values] : frame.columns) {
        const double backgroundPct = std::min<double>(values.backgroundAtPeakPct, values.peakPct);
        if (values.previewPct > 0)
            preview.add(range, 0, stacked ? values.withPreviewPct : values.previewPct);
        if (isKnown(backgroundPct)) {
            interactive.add(range, 0, stacked ? values.peakPct : values.interactivePct);
            background.add(range, 0, stacked ? backgroundPct : values.backgroundPct);
        } else {
            total.add(range, 0, values.peakPct);
        }
        if (stacked)
            lowest.add(range, values.lowPct, values.lowPct);
    }
    const bool zoomedOut = frame.columnWidth > kOneTimepoint;
    Pane pane = percentPane(
        {.title = Text::tr("Utilization"),
         .unit = zoomedOut ? Text::tr("% of base capacity, peak of each %1").arg(format::duration(frame.columnWidth))
                           : Text::tr("% of base capacity"),
         .help = Text::tr("Fabric spreads each operation's cost over coming 30-second timepoints. This is what landed "
                          "in each. Usage above 100% is carried forward, but nobody is throttled yet."),
         .weight = kUtilizationWeight});
    if (anyColumn(frame, [](const Aggregate& values) { return values.previewPct > 0; }))
        pane.series.push_back(std::move(preview));
    if (total.hidden || !total.marks.empty())
        pane.series.push_back(std::move(total));
    pane.series.push_back(std::move(interactive));
    pane.series.push_back(std::move(background));
    if (zoomedOut)
        pane.series.push_back(std::move(lowest));
    if (frame.columns.empty())
        pane.emptyNote = Text::tr("No timepoints in this range");
    return pane;
}

Pane throttlingPane(const Frame& frame, const Look& look) {
    Pane pane = percentPane(
        {.title = Text::tr("Throttling"),
         .unit = Text::tr("starts above 100%"),
         .help = Text::tr("The carryforward plus the work already booked, against what the capacity can do in the next "
                          "10 minutes, 60 minutes and 24 hours. Users are throttled when one of these passes 100%."),
         .weight = kThrottlingWeight});
    for (std::size_t line = 0; line < kLineCount; ++line) {
        Series series = seriesOf(look, {.key = QString("line%1").arg(line),
                                        .name = lineName(line),
                                        .help = Text::tr("Above 100%: %1").arg(stageEffect(kStageOfLine[line])),
                                        .color = look.colors.line(line),
                                        .style = Series::Style::Line,
                                        .tag = lineTag(line)});
        for (const auto& [range, values] : frame.columns)
            series.add(range, values.linePct[line].low, values.linePct[line].high);
        pane.series.push_back(std::move(series));
    }
    const bool hasLines = anyColumn(frame, [](const Aggregate& values) { return isKnown(values.highestLinePct); });
    if (!frame.columns.empty() && !hasLines)
        pane.emptyNote = Text::tr("This data has no throttling percentages");
    return pane;
}

Pane overagePane(const Frame& frame, const Look& look) {
    Series add = seriesOf(look, {.key = "add",
                                 .name = Text::tr("Add (up)"),
                                 .help = Text::tr("Usage above 100%, which is added to the carryforward."),
                                 .color = look.colors.add});
    Series burndown = seriesOf(look, {.key = "burndown",
                                      .name = Text::tr("Burndown (down)"),
                                      .help = Text::tr("Spare capacity that paid off carryforward."),
                                      .color = look.colors.burndown});
    Series debt = seriesOf(look, {.key = "debt",
                                  .name = Text::tr("Cumulative (right axis)"),
                                  .help = Text::tr("The carryforward: overage that has not been paid off yet."),
                                  .color = look.colors.text,
                                  .style = Series::Style::Line,
                                  .onRightAxis = true});
    for (const auto& [range, values] : frame.columns) {
        const OverageExtremes& flow = look.debtUnit == DebtUnit::Percent ? values.overageBudgetPct : values.overageCuS;
        add.add(range, 0, flow.add);
        burndown.add(range, 0, -flow.burndown);
        const Extent owed = debtExtent(values, look.debtUnit);
        debt.add(range, owed.low, owed.high);
    }
    Pane pane = emptyOveragePane(look.debtUnit);
    pane.series = {std::move(add), std::move(burndown), std::move(debt)};
    pane.emptyNote = whyNoOverage(frame);
    return pane;
}

QString lineTag(std::size_t line) {
    return std::array{Text::tr("10 min"), Text::tr("60 min"), Text::tr("24 h")}.at(line);
}

Extent debtExtent(const Aggregate& values, DebtUnit unit) {
    if (unit == DebtUnit::CuSeconds)
        return values.overageCuS.debt;
    const Extent pct = values.overageBudgetPct.debt;
    if (unit == DebtUnit::Percent)
        return pct;
    return {.low = static_cast<float>(capacityMinutesOf(pct.low)),
            .high = static_cast<float>(capacityMinutesOf(pct.high))};
}

} // namespace headroom
