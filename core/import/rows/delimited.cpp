#include "core/import/rows/delimited.h"

#include "core/import/tables/headerless.h"
#include "core/model/text.h"

#define CSV_IO_NO_THREAD
#include <libfccp/csv.h>

namespace headroom {
namespace {

constexpr auto kNotFound = std::string_view::npos;

template <char Delimiter>
void splitWith(char* row, std::vector<std::string_view>& cells) {
    using Quoting = io::double_quote_escape<Delimiter, '"'>;
    for (bool more = true; more;) {
        char* const next = row + (Quoting::find_next_column_end(row) - row);
        more = *next != '\0';
        const std::string_view written = trimmed({row, next});
        char* begin = row + (written.data() - row);
        char* end = begin + written.size();
        Quoting::unescape(begin, end);
        cells.push_back(trimmed({begin, end}));
        row = next + 1;
    }
}

bool hasOddQuotes(std::string_view text) {
    std::uint8_t quotes = 0; // One byte wide, so that the loop is vectorized well.
    for (const char c : text)
        quotes = static_cast<std::uint8_t>(quotes + (c == '"' ? 1 : 0));
    return quotes % 2 != 0;
}

/// Whether a line can go on from inside a quoted cell: its first lone quote, if any, has to end that cell.
bool canContinueQuotedCell(std::string_view line) {
    std::size_t quote = line.find('"');
    while (quote != kNotFound && line.substr(quote).starts_with("\"\""))
        quote = line.find('"', quote + 2);
    const std::string_view after = quote == kNotFound ? "" : line.substr(quote + 1);
    return trimmed(after).empty() || std::ranges::find(kDelimiters, after.front()) != kDelimiters.end();
}

struct RowExtent {
    std::size_t bytes = 0;
    std::int64_t lines = 1;
};

/// A row with line breaks in a quoted cell. A row that was cut off inside its quotes must not swallow the good rows
/// after it, so where the next lines do not fit, it stays one line.
RowExtent extentOfOpenRow(ChunkCutter& text, std::size_t firstLineBytes) {
    for (RowExtent row{.bytes = firstLineBytes}; row.bytes < text.unread().size();) {
        const auto end = text.findLineEnd(row.bytes + 1);
        const std::string_view line = end ? text.unread().substr(row.bytes + 1, *end - row.bytes - 1) : "";
        if (!end || !canContinueQuotedCell(line))
            break;
        row = {.bytes = *end, .lines = row.lines + 1};
        if (hasOddQuotes(line))
            return row;
    }
    return {.bytes = firstLineBytes};
}

/// Of the delimiters that make a line the start of a table, the one that gives most columns. Without columns if none
/// does.
RowLayout widestLayoutOf(std::string_view line) {
    RowLayout best{.syntax = RowLayout::Syntax::Delimited};
    std::vector<std::string_view> cells;
    for (const char delimiter : kDelimiters) {
        std::string copy(line);
        if (!splitCells(copy, delimiter, cells) || cells.size() <= best.header.fields.size())
            continue;
        const auto headerless = headerlessExportOf(cells);
        if (auto header = headerless ? headerless : headerOf(cells)) {
            best.header = std::move(*header);
            best.delimiter = delimiter;
            best.isHeaderless = headerless.has_value();
        }
    }
    return best;
}

} // namespace

bool splitCells(std::span<char> row, char delimiter, std::vector<std::string_view>& cells) {
    cells.clear();
    *(row.data() + row.size()) = '\0';
    try {
        switch (delimiter) {
        case ';': splitWith<';'>(row.data(), cells); break;
        case '\t': splitWith<'\t'>(row.data(), cells); break;
        case '|': splitWith<'|'>(row.data(), cells); break;
        default: splitWith<','>(row.data(), cells);
        }
        return true;
    } catch (const io::error::escaped_string_not_closed&) {
        return false;
    }
}

bool findTable(ChunkCutter& text) {
    std::size_t start = 0;
    for (int lines = 1; lines <= kLinesSearchedForHeader && start < text.unread().size(); ++lines) {
        const auto end = text.findLineEnd(start);
        const std::string_view line = text.unread().substr(start, end.value_or(start) - start);
        if (!end || trimmed(line).starts_with('{'))
            return false;
        RowLayout best = widestLayoutOf(line);
        if (!best.header.fields.empty()) {
            if (best.header.fields.size() == 1)
                best.delimiter = '\t'; // The events may be unquoted, and are full of commas.
            if (!best.isHeaderless)
                text.advance(*end + 1, lines);
            text.setLayout(std::make_shared<RowLayout>(std::move(best)));
            return true;
        }
        start = *end + 1;
    }
    return false;
}

void splitTable(ChunkCutter& text) {
    while (const auto line = text.peekLine()) {
        const RowExtent row =
            hasOddQuotes(*line) ? extentOfOpenRow(text, line->size()) : RowExtent{.bytes = line->size()};
        if (row.bytes > 0)
            text.markRow(row.bytes);
        text.advance(row.bytes + 1, row.lines);
    }
}

} // namespace headroom
