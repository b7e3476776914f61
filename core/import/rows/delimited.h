#pragma once

#include "core/import/rows/chunk_cutter.h"

namespace headroom {

inline constexpr int kLinesSearchedForHeader = 60;
inline constexpr std::array kDelimiters{',', ';', '\t', '|'};

/// Splits a row into trimmed, unquoted cells, changing its text in place. The byte after the row must be writable.
/// Returns false if a quote is never closed.
bool splitCells(std::span<char> row, char delimiter, std::vector<std::string_view>& cells);

/// Looks for a table's header below any title, or for the rows of a Kusto export that has none. Returns false, with the
/// cursor where it was, if there is neither.
bool findTable(ChunkCutter& text);

/// Marks the rows of the table that findTable found.
void splitTable(ChunkCutter& text);

} // namespace headroom
