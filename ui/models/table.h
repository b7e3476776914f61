#pragma once

#include "core/output/table_writer.h"

#include <functional>

namespace headroom {

struct TableColumn {
    /// What the column's values are, which decides how they are shown, sorted and exported.
    enum class Kind : std::uint8_t {
        Text,
        /// An Instant.
        Time,
        /// A Stage, as an integer.
        Stage,
        Count,
        Number,
        /// A number with its sign.
        Change,
        Percent,
        /// A percentage with a bar.
        Share,
        Minutes,
        /// Minutes until something happens, which may be at once or never.
        Wait,
        Money,
        WholeMoney,
        /// A percentage beside the row's sparkline.
        Sparkline,
    };

    QString title;
    Kind kind = Kind::Text;
    QString help{};
    /// Has a sum in the total row.
    bool summed = false;

    bool isNumeric() const { return kind >= Kind::Count; }
};

/// Rows to show, as plain data that any thread can build.
struct Table {
    std::vector<TableColumn> columns;
    std::size_t rows = 0;
    std::function<Value(std::size_t row, std::size_t column)> cell{};
    /// The column whose order the rows come in, largest first; -1 for none.
    int sortedBy = -1;
    /// Without one there is no total row.
    QString totalLabel{};
    /// Which rows count in the total; all without it.
    std::function<bool(std::size_t row)> counts{};
    /// Shown when there are no rows.
    QString emptyNote{};
    /// Percentages through time, for a column of that kind.
    std::function<std::span<const float>(std::size_t row)> sparkline{};
};

/// Builds a Table over a vector, with each column declared beside the way to its value.
template <class RowType>
class TableBuilder {
public:
    explicit TableBuilder(std::vector<RowType> rows)
        : rows_(std::make_shared<const std::vector<RowType>>(std::move(rows))) {}

    TableBuilder& column(TableColumn column, std::function<Value(const RowType&)> value) {
        columns_.push_back(std::move(column));
        values_.push_back(std::move(value));
        return *this;
    }
    const std::shared_ptr<const std::vector<RowType>>& rows() const { return rows_; }
    Table build() const {
        return {columns_, rows_->size(), [rows = rows_, values = values_](std::size_t row, std::size_t column) {
                    return values[column]((*rows)[row]);
                }};
    }

private:
    std::shared_ptr<const std::vector<RowType>> rows_;
    std::vector<TableColumn> columns_;
    std::vector<std::function<Value(const RowType&)>> values_;
};

/// Writes the given rows with full precision, times in UTC and units in the headings.
void writeTable(const Table& table, std::span<const std::uint32_t> rows, TableFormat format, const TextSink& sink);

/// What to say in place of a table that needs operations.
QString noOperationsNote();

/// A value as people read it.
QString displayText(const Value& value, TableColumn::Kind kind, const QTimeZone& zone);
/// Unknown for text and for nothing.
double numberOf(const Value& value);

} // namespace headroom
