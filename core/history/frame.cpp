#include "core/history/frame.h"

namespace headroom {
namespace {

/// Columns are aligned to the epoch, not to the range, so that their shapes hold still in a pan. The two at the ends
/// are cut to the range.
std::vector<Column> columnsOfWidth(const History& history, TimeRange range, Timepoints width) {
    std::vector<Column> columns;
    const auto addCut = [&](TimeRange part) {
        if (const Aggregate values = history.aggregate(part); values.presence.windows > 0)
            columns.push_back({part, values});
    };
    const TimeRange whole = range.shrunkTo(width);
    const std::vector<Aggregate> inner = history.aggregatesBy(width, whole);
    columns.reserve(inner.size() + 2);
    addCut({range.start, whole.start});
    for (const Aggregate& values : inner) {
        const Timepoint start = alignDown(values.presence.first, width);
        columns.push_back({{start, start + width}, values});
    }
    addCut({whole.end, range.end});
    return columns;
}

} // namespace

const Column* Frame::columnAt(Timepoint timepoint) const {
    const auto column = std::ranges::upper_bound(columns, timepoint, {}, [](const Column& c) { return c.range.end; });
    return column != columns.end() && column->range.contains(timepoint) ? &*column : nullptr;
}

Timepoints columnWidthFor(Timepoints length, int pixels) {
    const Timepoints least = std::max(kOneTimepoint, (length + Timepoints(pixels - 1)) / std::max(1, pixels));
    Timepoints step = 2 * least >= kBucketWidths.front() ? kBucketWidths.front() : kOneTimepoint;
    for (const Timepoints width : kBucketWidths) {
        if (2 * width <= least)
            step = width;
    }
    return (least + step - kOneTimepoint) / step * step;
}

std::vector<Column> columnsOf(const History& history, TimeRange range, int pixels) {
    const TimeRange recorded = range.within(history.capacity().span);
    if (recorded.empty())
        return {};
    return columnsOfWidth(history, recorded, columnWidthFor(range.length(), pixels));
}

Frame makeFrame(const History& history, TimeRange range, int pixels) {
    Frame frame;
    frame.capacity = history.capacity();
    frame.range = range;
    frame.columnWidth = columnWidthFor(range.length(), pixels);
    frame.notes = history.notesIn(range);
    const TimeRange recorded = range.within(frame.capacity.span);
    if (recorded.empty())
        return frame;
    frame.columns = columnsOf(history, range, pixels);

    Gap hole{{recorded.start, recorded.start}, history.gapKindAt(recorded.start)};
    const auto closeHole = [&](Timepoint end) {
        hole.range.end = end;
        if (!hole.range.empty())
            history.explainGap(hole, frame.gaps);
    };
    for (const Column& column : frame.columns) {
        closeHole(column.range.start);
        hole = {{column.range.end, column.range.end}, column.values.presence.gapAfter()};
    }
    closeHole(recorded.end);

    frame.spikes = history.spikesIn(range);
    std::ranges::copy_if(history.lifecycle().pausesIn(recorded), std::back_inserter(frame.pausesWithoutSpike),
                         [](const Pause& pause) { return pause.evidence != Pause::Evidence::Spike; });
    frame.spikesHidden = history.policy().hide;
    std::ranges::copy(history.lifecycle().resizesIn(range), std::back_inserter(frame.resizes));
    return frame;
}

} // namespace headroom
