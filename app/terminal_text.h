#pragma once

#include "core/results/table.h"

/// Results for people at a terminal, in lines of at most 120 columns.
namespace headroom {

/// Without its details. Headings and long texts wrap, and times are in ISO 8601 so that options take them.
QString terminalTable(const Table& table);
/// A table's only row, with a title and its value on each line.
QString terminalRecord(const Table& record);
QString terminalConclusion(const Conclusion& conclusion);

} // namespace headroom
