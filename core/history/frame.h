#pragma once

#include "core/history/history.h"

namespace headroom {

/// One or more windows, drawn as a single column.
struct Column {
    TimeRange range;
    Aggregate values;
};

/// A range of history reduced to about the pixels that will show it. Each column keeps its true extremes.
struct Frame {
    Capacity capacity;
    TimeRange range;
    Timepoints columnWidth = kOneTimepoint;
    /// Only those that hold a window, in time order.
    std::vector<Column> columns;
    /// The holes between the columns. A gap shorter than a column leaves none.
    std::vector<Gap> gaps;
    std::vector<SeriesRow> spikes;
    bool spikesHidden = true;
    std::vector<Pause> pausesWithoutSpike;
    std::vector<Resize> resizes;
    std::vector<Note> notes;

    const Column* columnAt(Timepoint timepoint) const;
};

/// The width of a column when `length` has to fit `pixels`: from one pixel to one and a half, or two just where the
/// summaries take over from the windows.
Timepoints columnWidthFor(Timepoints length, int pixels);

/// Only a frame's columns.
std::vector<Column> columnsOf(const History& history, TimeRange range, int pixels);
Frame makeFrame(const History& history, TimeRange range, int pixels);

} // namespace headroom
