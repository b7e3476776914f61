#include "core/import/rows/row_parser.h"

#include "core/import/rows/delimited.h"
#include "core/import/rows/json_fields.h"

#include <QRegularExpression>

namespace headroom {
namespace {

bool isFilled(std::string_view cell) {
    return !cell.empty();
}

/// Whether a cell begins a total or a note. Excel's #N/A and #### are values that went wrong.
bool isFooterLabel(std::string_view cell) {
    constexpr std::size_t kLongestLabelBytes = 40;
    static const QRegularExpression label(
        R"(^\W*(#|sep=|(grand )?totals?\b|sum\b|summe\b|gesamt|totaal\b|(no )?filters\b|applied filters))",
        QRegularExpression::CaseInsensitiveOption);
    return !cell.starts_with("#N/A") && !cell.starts_with("##") &&
           label.match(qstr(cell.substr(0, kLongestLabelBytes))).hasMatch();
}

class RowParser {
public:
    explicit RowParser(const RowLayout& layout) : layout_(layout), record_(layout.header) {}

    /// Returns nothing for a blank row.
    const Record* parse(std::string_view row) {
        record_.clear();
        json_.beginRow();
        cells_.clear();
        if (layout_.syntax == RowLayout::Syntax::Delimited)
            return parseDelimited(row) ? &record_ : nullptr;
        if (layout_.syntax == RowLayout::Syntax::JsonArrays) {
            json_.readArray(row, layout_.header.fields, record_);
            return &record_;
        }
        // Files that were joined keep their byte-order marks, and lines copied out of an array their commas.
        constexpr std::string_view kMark = "\xEF\xBB\xBF";
        if (row.starts_with(kMark))
            row.remove_prefix(kMark.size());
        row = trimmed(row);
        if (!row.starts_with('{'))
            throw BadRow(Text::tr("%1 is not a JSON event").arg(excerpt(row)));
        if (row.ends_with(','))
            row.remove_suffix(1);
        json_.readObject(row, record_);
        return &record_;
    }

    /// Whether the row that was just rejected is a repeated header, a total or a note, and no data.
    bool isHeaderOrFooter(std::int64_t line) const {
        const bool mayBeHeader = cells_.size() > 1 || layout_.header.fields.size() == 1;
        if (const auto header = mayBeHeader ? headerOf(cells_) : std::nullopt) {
            if (!header->readsLike(layout_.header))
                throw Error(Text::tr("Line %1 begins another table, with other columns. Save each table as a file of "
                                     "its own.")
                                .arg(line));
            return true;
        }
        const auto firstFilled = std::ranges::find_if(cells_, isFilled);
        if (firstFilled == cells_.end())
            return false;
        const std::vector<Field>& fields = layout_.header.fields;
        const auto timeColumn = static_cast<std::size_t>(std::ranges::find_if(fields, isTime) - fields.begin());
        if (timeColumn >= cells_.size() || !isFilled(cells_[timeColumn]))
            return isFooterLabel(*firstFilled);
        const bool isShortRow = cells_.size() < fields.size();
        return isFooterLabel(cells_[timeColumn]) || (isShortRow && isFooterLabel(*firstFilled));
    }

private:
    bool parseDelimited(std::string_view row) {
        // The cells are unquoted in a copy, so that a chunk can be read more than once.
        copy_.assign(row).append(Chunk::kPaddingBytes, '\0');
        if (!splitCells({copy_.data(), row.size()}, layout_.delimiter, cells_))
            throw BadRow(Text::tr("a quote is never closed; the row may be cut off"));
        if (std::ranges::none_of(cells_, isFilled))
            return false;
        const std::span<const Field> columns = layout_.header.fields;
        const std::size_t shared = std::min(cells_.size(), columns.size());
        const bool lacksCells =
            std::ranges::any_of(columns.subspan(shared), [](Field field) { return field != Field::Ignored; });
        const bool hasExtraCells = std::ranges::any_of(std::span(cells_).subspan(shared), isFilled);
        if (lacksCells || hasExtraCells) {
            if (cells_.size() == 1 || std::ranges::count_if(cells_, isFilled) == 1)
                throw BadRow(Text::tr("%1 is not a row of the table").arg(excerpt(trimmed(row))));
            throw BadRow(
                Text::tr("the row has %1 cells where the table has %2 columns").arg(cells_.size()).arg(columns.size()));
        }
        for (std::size_t i = 0; i < shared; ++i) {
            if (columns[i] == Field::Data || columns[i] == Field::Breakdown)
                json_.readCell(columns[i], cells_[i], record_);
            else if (columns[i] != Field::Ignored && !record_.has(columns[i]))
                record_.set(columns[i], cells_[i]);
        }
        return true;
    }

    const RowLayout& layout_;
    JsonFields json_;
    Record record_;
    std::string copy_;
    std::vector<std::string_view> cells_;
};

} // namespace

std::vector<Problem> forEachRecord(const Chunk& chunk, const std::function<void(const Record&, std::int64_t)>& visit) {
    std::vector<Problem> problems = chunk.problems;
    RowParser parser(*chunk.layout);
    for (const Chunk::Row& row : chunk.rows) {
        try {
            if (const Record* record = parser.parse(chunk.textOf(row)))
                visit(*record, row.line);
        } catch (const BadRow& bad) {
            if (!parser.isHeaderOrFooter(row.line))
                problems.push_back({.line = row.line,
                                    .reason = messageOf(bad),
                                    .isNotUtf8 = dynamic_cast<const NotUtf8*>(&bad) != nullptr});
        }
    }
    std::ranges::stable_sort(problems, {}, &Problem::line);
    return problems;
}

} // namespace headroom
