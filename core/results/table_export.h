#pragma once

#include "core/results/table.h"

namespace headroom {

/// For a spreadsheet: the columns that people see, with full precision, times in UTC and units in the headings.
void writeTable(const Table& table, std::span<const std::uint32_t> rows, TableFormat format, const TextSink& sink);

/// The keyed columns, as CSV or JSON.
void writeForScripts(const Table& table, TableFormat format, const TextSink& sink);

/// The keyed columns of a table's only row: a JSON object, or a CSV table of one row.
void writeRecordForScripts(const Table& record, TableFormat format, const TextSink& sink);
/// The same as the members of a JSON object, without its braces.
std::string jsonMembersOf(const Table& record);

} // namespace headroom
