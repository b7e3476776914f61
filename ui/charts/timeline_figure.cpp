#include "ui/charts/timeline_figure.h"

#include "core/model/format.h"
#include "core/results/key_figures.h"
#include "ui/charts/annotations.h"
#include "ui/charts/timeline_panes.h"

namespace headroom {
namespace {

Pane paneOf(TimelinePane pane, const Frame& frame, const Look& look) {
    if (pane == TimelinePane::Utilization)
        return utilizationPane(frame, look);
    if (pane == TimelinePane::Throttling)
        return throttlingPane(frame, look);
    return overagePane(frame, look);
}

std::vector<StageSpan> stageSpansOf(const Frame& frame) {
    std::vector<StageSpan> spans;
    for (const auto& [range, values] : frame.columns) {
        const Stage stage = values.worstStage();
        if (values.timeIn(stage) == 0s)
            continue; // It holds only a hidden pause spike.
        const bool continuesLast =
            !spans.empty() && spans.back().stage == stage && spans.back().range.end == range.start;
        if (continuesLast)
            spans.back().range.end = range.end;
        else
            spans.push_back({.range = range, .stage = stage});
    }
    return spans;
}

std::vector<Marker> markersOf(const Frame& frame) {
    std::vector<Marker> markers;
    for (const Resize& resize : frame.resizes) {
        const QString label =
            Text::tr("%1 → %2").arg(frame.capacity.skuAt(resize.fromCu), frame.capacity.skuAt(resize.toCu));
        markers.push_back({.at = resize.at, .kind = Marker::Kind::Resize, .label = label});
    }
    for (const SeriesRow& spike : frame.spikes) {
        const QString words = spike.spike == Spike::Pause ? Text::tr("Pause billed %1") : Text::tr("Pause or job? %1");
        const QString label = words.arg(format::cuHours(spike.window.usedCuMs));
        markers.push_back({.at = spike.window.start, .kind = Marker::Kind::PauseSpike, .label = label});
    }
    for (const Pause& pause : frame.pausesWithoutSpike) {
        const QString label = pause.evidence == Pause::Evidence::Reset ? Text::tr("Restart") : Text::tr("Pause");
        markers.push_back({.at = pause.at, .kind = Marker::Kind::PauseSpike, .label = label});
    }
    std::ranges::stable_sort(markers, {}, &Marker::at);
    return markers;
}

} // namespace

Figure figureOver(const Frame& frame, const Look& look) {
    return {.look = look,
            .range = frame.range,
            .hasRibbon = true,
            .stages = stageSpansOf(frame),
            .gaps = frame.gaps,
            .markers = markersOf(frame),
            .notes = frame.notes};
}

Figure timelineFigure(const Frame& frame, const Look& look, std::span<const TimelinePane> panes) {
    Figure figure = figureOver(frame, look);
    for (const TimelinePane pane : panes)
        figure.panes.push_back(paneOf(pane, frame, look));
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
    Readout readout{.at = detail.at, .title = format::timepoint(detail.at, look.zone)};
    if (!detail.row) {
        readout.note =
            detail.gap
                ? Text::tr("%1 for %2").arg(gapName(detail.gap->kind), format::duration(detail.gap->range.length()))
                : gapName(GapKind::Lost);
        return readout;
    }
    const Window& timepoint = detail.row->window;
    const auto add = [&](const QColor& color, const QString& name, const QString& value) {
        readout.lines.push_back({.color = color, .name = name, .value = value});
    };
    const auto percentOfBase = [&](double cuMs) { return format::percent(timepoint.pctOfBudget(cuMs)); };
    const auto flow = [&](double cuMs) {
        return debtText(toCuS(cuMs), timepoint.pctOfBudget(cuMs),
                        look.debtUnit == DebtUnit::Percent ? DebtUnit::Percent : DebtUnit::CuSeconds);
    };
    readout.note = stageName(detail.row->stage);
    if (detail.row->spike == Spike::Pause)
        readout.note = Text::tr("Pause spike: billed %1").arg(format::cuHours(timepoint.usedCuMs));
    if (detail.row->spike == Spike::Suspected)
        readout.note = Text::tr("Suspected pause spike: it may be a very large job");
    add({}, Text::tr("Utilization of %1").arg(capacity.skuAt(timepoint.baseCu)), percentOfBase(timepoint.usedCuMs));
    add(colors.interactive, Text::tr("Interactive"), percentOfBase(timepoint.interactiveCuMs));
    add(colors.background, Text::tr("Background"), percentOfBase(timepoint.backgroundCuMs));
    if (timepoint.previewCuMs() > 0)
        add(colors.preview, Text::tr("Preview"), percentOfBase(timepoint.previewCuMs()));
    for (std::size_t line = 0; line < kLineCount; ++line)
        add(colors.line(line), lineName(line), format::percent(timepoint.linePct[line]));
    if (timepoint.addCuMs > 0)
        add(colors.add, Text::tr("Overage added"), flow(timepoint.addCuMs));
    if (timepoint.burndownCuMs > 0)
        add(colors.burndown, Text::tr("Burndown"), flow(timepoint.burndownCuMs));
    add(colors.text, Text::tr("Carryforward"),
        debtText(toCuS(timepoint.debtCuMs), timepoint.pctOfBudget(timepoint.debtCuMs), look.debtUnit));
    return readout;
}

} // namespace headroom
