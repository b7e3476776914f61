#pragma once

#include "core/model/window.h"
#include "core/storage/repeat_table.h"
#include "core/storage/write_counts.h"

#include <map>

namespace headroom {

/// What each import said of one window, in the order in which they said it.
using WindowVersions = std::vector<WindowRecord>;

inline Timepoint startOf(const WindowRecord& record) {
    return record.window.start;
}
inline Source sourceOf(const WindowRecord& record) {
    return record.window.source;
}
/// The Metrics app's throttling and overage charts give no size or usage, so they make no window by themselves.
inline bool isWholeWindow(const WindowRecord& record) {
    return sourceOf(record) != Source::AppCharts;
}

std::map<Timepoint, WindowVersions> groupedByWindow(std::vector<WindowRecord> records);

/// Higher sources go first, so the result does not depend on the order of the imports.
WindowRecord mergedWindow(WindowVersions versions);

/// Adds a version to those of its window, and counts it. A mere copy is only noted in `repeats`. Returns false if the
/// versions stay as they were.
bool addVersion(WindowVersions& versions, WindowRecord version, WriteCounts& counts, std::vector<Repeat>& repeats);

} // namespace headroom
