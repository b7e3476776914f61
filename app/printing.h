#pragma once

#include "core/model/progress.h"
#include "core/results/table.h"

/// What a subcommand writes. Results go to standard output, and all else to standard error.
namespace headroom {

/// It throws when the text cannot be written.
void printResult(std::string_view text);
void printTable(const Table& table, TableFormat format);
/// A table's only row.
void printRecord(const Table& record, TableFormat format);
/// Above the table that people read. Scripts get it as messages.
void printConclusion(const Conclusion& conclusion, TableFormat format);

/// In place of standard error, for a run that has none. It replaces what the file holds.
void keepMessagesIn(const QString& path);
/// A line on standard error.
void printMessage(const QString& text);
/// What to know about a result, wrapped for the terminal.
void printNotes(const QStringList& notes);
/// Prints a line every second or two, and nothing for quick work.
ProgressSink progressPrinter();

} // namespace headroom
