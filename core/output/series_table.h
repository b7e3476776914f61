#pragma once

#include "core/history/history.h"
#include "core/output/table_writer.h"

namespace headroom {

/// The columns of `series`, which scripts rely on.
QStringList seriesColumns();
std::array<Value, 13> seriesValues(const SeriesRow& row);

/// Streams the windows of a range that count under the history's spike policy.
void writeSeries(const History& history, TimeRange range, TableFormat format, const TextSink& sink);

/// The same for rows that are played, not stored.
using RowSource = std::function<void(const std::function<void(const SeriesRow&)>&)>;
void writeSeries(const History& history, const RowSource& forEachRow, TableFormat format, const TextSink& sink);

} // namespace headroom
