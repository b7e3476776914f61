#include "ui/charts/timeline_figure.h"

#include "core/model/format.h"
#include "ui/charts/annotations.h"

namespace headroom {
namespace {

using Style = Series::Style;

template <class Predicate>
bool anyColumn(const Frame& frame, Predicate holds) {
    return std::ranges::any_of(frame.columns, [&](const Column& column) { return holds(column.values); });
}

Pane utilizationPane(const Frame& frame, const Look& look) {
    const Colors& colors = look.colors;
    Series preview =
        seriesOf(look, {"preview", Text::tr("Preview"),
                        Text::tr("Preview features: shown, but not billed and not counted."), colors.preview});
    Series total =
        seriesOf(look, {"total", Text::tr("Total"), Text::tr("Usage that the source does not split by type."),
                        colors.stage(Stage::Unknown)});
    Series interactive =
        seriesOf(look, {"interactive", Text::tr("Interactive"),
                        Text::tr("Report queries, smoothed over 5 to 64 minutes."), colors.interactive});
    Series background = seriesOf(look, {"background", Text::tr("Background"),
                                        Text::tr("Refreshes and jobs, smoothed over 24 hours."), colors.background});
    Series lowest =
        seriesOf(look, {"lowest", Text::tr("Lowest timepoint"),
                        Text::tr("Each column reaches its highest timepoint; this line marks its lowest."),
                        colors.isDark ? colors.text : mixed(colors.background, Qt::black, 0.6), Style::Hairline});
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
    Pane pane{Text::tr("Utilization"),
              canAutoscale(frame.capacity.sku) ? Text::tr("% of the base size") : Text::tr("% of capacity"),
              Text::tr("Fabric spreads each operation's cost over coming 30-second timepoints. This is what landed in "
                       "each. Above 100% the capacity runs into debt, but nobody is throttled yet."),
              "%",
              "",
              true,
              1.35};
    if (zoomedOut)
        pane.unit += Text::tr(", peak of each %1").arg(format::duration(frame.columnWidth));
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
    Pane pane{Text::tr("Throttling"),
              Text::tr("starts above 100%"),
              Text::tr("Debt plus the work already booked, against what the capacity can do in the next 10 minutes, "
                       "60 minutes and 24 hours. Users are throttled when a line passes 100%."),
              "%",
              "",
              true,
              1.1};
    const std::array effects{Text::tr("delays reports"), Text::tr("refuses reports"), Text::tr("refuses all")};
    const std::array tags{Text::tr("10 min"), Text::tr("60 min"), Text::tr("24 h")};
    for (std::size_t line = 0; line < kLineCount; ++line) {
        const QString help = Text::tr("Above 100%: %1").arg(stageEffect(kStageOfLine[line]));
        Series& series = pane.series.emplace_back(
            seriesOf(look, {QString("line%1").arg(line), Text::tr("%1 (%2)").arg(lineName(line), effects[line]), help,
                            look.colors.line(line), Style::Line, tags[line]}));
        for (const auto& [range, values] : frame.columns)
            series.add(range, values.linePct[line].low, values.linePct[line].high);
    }
    if (!frame.columns.empty() &&
        !anyColumn(frame, [](const Aggregate& values) { return isKnown(values.highestLinePct); }))
        pane.emptyNote = Text::tr("This data has no threshold lines");
    return pane;
}

Pane overagePane(const Frame& frame, const Look& look) {
    const bool inPercent = look.debtUnit == DebtUnit::Percent;
    const bool inMinutes = look.debtUnit == DebtUnit::Minutes;
    Series add = seriesOf(look, {"add", Text::tr("Add (up)"), Text::tr("Usage above 100%, which is added to the debt."),
                                 look.colors.add});
    Series burndown = seriesOf(look, {"burndown", Text::tr("Burndown (down)"),
                                      Text::tr("Spare capacity that paid debt off."), look.colors.burndown});
    Series debt = seriesOf(look, {"debt",
                                  Text::tr("Cumulative (right axis)"),
                                  Text::tr("The debt: overage that has not been paid off yet."),
                                  look.colors.text,
                                  Style::Line,
                                  {},
                                  true});
    for (const auto& [range, values] : frame.columns) {
        const OverageExtremes& flow = inPercent ? values.overageBudgetPct : values.overageCuS;
        add.add(range, 0, flow.add);
        burndown.add(range, 0, -flow.burndown);
        const Extent owed = debtExtent(values, look.debtUnit);
        debt.add(range, owed.low, owed.high);
    }
    Pane pane{Text::tr("Overage"),
              inPercent   ? Text::tr("% of one timepoint's budget")
              : inMinutes ? Text::tr("CU-s; cumulative in minutes of capacity")
                          : Text::tr("CU-s"),
              Text::tr("Usage above 100% is carried forward as debt, and burns down when the capacity has room again."),
              inPercent ? "%" : "",
              inPercent   ? "%"
              : inMinutes ? Text::tr(" min")
                          : "",
              false,
              0.9};
    pane.series = {std::move(add), std::move(burndown), std::move(debt)};
    if (anyColumn(frame, [](const Aggregate& v) {
            return v.overageCuS.add > 0 || v.overageCuS.burndown > 0 || v.peakDebtCuMs > 0;
        }))
        return pane;
    if (anyColumn(frame, [](const Aggregate& v) { return isKnown(v.overageCuS.add) || isKnown(v.peakDebtCuMs); }))
        pane.emptyNote = Text::tr("No overage in this range");
    else if (!frame.columns.empty())
        pane.emptyNote = Text::tr("This data has no overage figures");
    return pane;
}

} // namespace

Figure figureOver(const Frame& frame, const Look& look) {
    Figure figure{look, frame.range, {}, true, {}, frame.gaps};
    for (const auto& [range, values] : frame.columns) {
        const Stage stage = values.worstStage();
        if (values.timeIn(stage) == 0s)
            continue; // It holds only a hidden pause spike.
        if (!figure.stages.empty() && figure.stages.back().stage == stage &&
            figure.stages.back().range.end == range.start)
            figure.stages.back().range.end = range.end;
        else
            figure.stages.push_back({range, stage});
    }
    for (const Resize& resize : frame.resizes) {
        figure.markers.push_back(
            {resize.at, Marker::Kind::Resize,
             Text::tr("%1 → %2").arg(frame.capacity.skuAt(resize.fromCu), frame.capacity.skuAt(resize.toCu))});
    }
    for (const SeriesRow& spike : frame.spikes) {
        const QString label = spike.spike == Spike::Pause ? Text::tr("Pause billed %1") : Text::tr("Pause or job? %1");
        figure.markers.push_back(
            {spike.window.start, Marker::Kind::PauseSpike, label.arg(format::cuHours(spike.window.usedCuMs))});
    }
    for (const Pause& pause : frame.pausesWithoutSpike) {
        const bool isRestart = pause.evidence == Pause::Evidence::Reset;
        figure.markers.push_back(
            {pause.at, Marker::Kind::PauseSpike, isRestart ? Text::tr("Restart") : Text::tr("Pause")});
    }
    std::ranges::stable_sort(figure.markers, {}, &Marker::at);
    return figure;
}

Figure timelineFigure(const Frame& frame, const Look& look, std::span<const TimelinePane> panes) {
    Figure figure = figureOver(frame, look);
    for (const TimelinePane pane : panes) {
        figure.panes.push_back(pane == TimelinePane::Utilization  ? utilizationPane(frame, look)
                               : pane == TimelinePane::Throttling ? throttlingPane(frame, look)
                                                                  : overagePane(frame, look));
    }
    return figure;
}

Timepoint peakNear(const Frame& frame, TimeRange nearby, Timepoint at, TimelinePane pane) {
    const Column* own = frame.columnAt(at);
    if (own == nullptr || frame.columnWidth == kOneTimepoint)
        return at;
    Aggregate all;
    for (const Column& column : frame.columns) {
        if (column.range.overlaps(nearby))
            all.append(column.values);
    }
    if (pane == TimelinePane::Throttling && isKnown(all.highestLinePct))
        return all.linePeakAt;
    if (pane == TimelinePane::Overage && all.peakDebtCuMs > 0)
        return all.debtPeakAt;
    return isKnown(all.peakPct) ? all.peakAt : own->values.presence.first;
}

Readout timelineReadout(const TimepointDetail& detail, const Capacity& capacity, const Look& look) {
    const Colors& colors = look.colors;
    Readout readout{detail.at, format::timepoint(detail.at, look.zone)};
    if (!detail.row) {
        readout.note =
            detail.gap
                ? Text::tr("%1 for %2").arg(gapName(detail.gap->kind), format::duration(detail.gap->range.length()))
                : gapName(GapKind::Lost);
        return readout;
    }
    const Window& window = detail.row->window;
    const auto add = [&](const QColor& color, const QString& name, const QString& value) {
        readout.lines.push_back({color, name, value});
    };
    const auto share = [&](double cuMs) { return format::percent(window.pctOfBudget(cuMs)); };
    const auto flow = [&](double cuMs) {
        return debtText(toCuS(cuMs), window.pctOfBudget(cuMs),
                        look.debtUnit == DebtUnit::Percent ? DebtUnit::Percent : DebtUnit::CuSeconds);
    };
    readout.note = stageName(detail.row->stage);
    if (detail.row->spike == Spike::Pause)
        readout.note = Text::tr("Pause spike: billed %1").arg(format::cuHours(window.usedCuMs));
    if (detail.row->spike == Spike::Suspected)
        readout.note = Text::tr("Suspected pause spike: it may be a very large job");
    add({}, Text::tr("Utilization of %1").arg(capacity.skuAt(window.baseCu)), share(window.usedCuMs));
    add(colors.interactive, Text::tr("Interactive"), share(window.interactiveCuMs));
    add(colors.background, Text::tr("Background"), share(window.backgroundCuMs));
    if (window.previewCuMs() > 0)
        add(colors.preview, Text::tr("Preview"), share(window.previewCuMs()));
    for (std::size_t line = 0; line < kLineCount; ++line)
        add(colors.line(line), lineName(line), format::percent(window.linePct[line]));
    if (window.addCuMs > 0)
        add(colors.add, Text::tr("Overage added"), flow(window.addCuMs));
    if (window.burndownCuMs > 0)
        add(colors.burndown, Text::tr("Burndown"), flow(window.burndownCuMs));
    add(colors.text, Text::tr("Debt"),
        debtText(toCuS(window.debtCuMs), window.pctOfBudget(window.debtCuMs), look.debtUnit));
    return readout;
}

Extent debtExtent(const Aggregate& values, DebtUnit unit) {
    const Extent owed = unit == DebtUnit::CuSeconds ? values.overageCuS.debt : values.overageBudgetPct.debt;
    return unit == DebtUnit::Minutes ? Extent{static_cast<float>(capacityMinutesOf(owed.low)),
                                              static_cast<float>(capacityMinutesOf(owed.high))}
                                     : owed;
}

QString debtText(double cuS, double budgetPct, DebtUnit unit) {
    if (unit == DebtUnit::CuSeconds)
        return isKnown(cuS) ? Text::tr("%1 CU-s").arg(format::number(cuS)) : format::unknown();
    return unit == DebtUnit::Percent ? format::percent(budgetPct) : format::duration(capacityMinutesOf(budgetPct));
}

} // namespace headroom
