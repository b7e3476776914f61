#pragma once

#include <cstddef>
#include <cstdint>

/// What an import refuses. Each is far above real use, and is stated in docs/formats.md.
namespace headroom::limits {

/// One line, CSV row or JSON event. A real one is about 2 KB.
inline constexpr std::size_t kRowBytes = std::size_t{4} << 20U;
/// Of JSON or XML.
inline constexpr int kNesting = 64;
/// A name, id or other text that is stored.
inline constexpr std::size_t kTextBytes = 4096;
inline constexpr std::size_t kColumns = 1000;
/// Of a value or heading in a message.
inline constexpr std::size_t kShownBytes = 90;
inline constexpr std::size_t kWorkloadsPerWindow = 256;
inline constexpr std::size_t kCapacitiesPerFile = 10'000;
inline constexpr double kLargestFigure = 1e20;
/// A number from here on is not a date in a spreadsheet's count of days.
inline constexpr double kSpreadsheetDays = 1e6;

inline constexpr int kArchiveNesting = 4;
/// An archive may unpack to this many times its size, or to the allowance if that is more. Real ones reach about 50.
inline constexpr std::int64_t kUnpackRatio = 500;
inline constexpr std::int64_t kUnpackAllowanceBytes = std::int64_t{256} << 20U;
/// The text table of a workbook, which has to be held in memory.
inline constexpr std::size_t kWorkbookTextBytes = std::size_t{512} << 20U;

/// Of a table of departments. Each pattern is tried on every workspace.
inline constexpr std::size_t kDepartmentRows = 500'000;
inline constexpr std::size_t kDepartmentPatterns = 2000;
/// A file is given up when this many rows were rejected before any could be used.
inline constexpr std::int64_t kRejectedBeforeGivingUp = 100'000;
/// Rejected rows past this many in a file are counted, not listed.
inline constexpr std::size_t kListedProblems = 1000;

} // namespace headroom::limits
