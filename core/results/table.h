#pragma once

#include "core/output/table_writer.h"
#include "core/results/link.h"

#include <functional>
#include <memory>

namespace headroom {

struct StripPoint;

/// One column of a result, for everyone who reads it. People see it if it has a title, and scripts if it has a key.
struct TableColumn {
    /// What the column's values are, which decides how they are shown, sorted and exported.
    enum class Kind : std::uint8_t {
        Text,
        /// Text that is copied whole, and so is never wrapped.
        Id,
        /// An Instant.
        Time,
        /// The Instant at which a date begins in UTC.
        Date,
        /// A Stage, as an integer. Scripts get its code.
        Stage,
        Flag,
        Count,
        Number,
        /// A number with its sign.
        Change,
        Percent,
        /// A percentage with its sign.
        PercentChange,
        /// A percentage with a bar.
        Share,
        Minutes,
        /// Minutes until something happens, which may be at once or never.
        Wait,
        Money,
        WholeMoney,
        /// A percentage beside the row's strip.
        Strip,
    };

    QString title{};
    Kind kind = Kind::Text;
    QString help{};
    /// Has a sum in the total row.
    bool summed = false;
    /// Its name in CSV and JSON. A released key never changes.
    QString key{};
    /// A detail is left out where the lines are short, as in a terminal or on paper.
    bool isDetail = false;
    /// Where a row's cell leads in the window.
    std::function<std::optional<Link>(std::size_t row)> link{};

    bool isNumeric() const { return kind >= Kind::Count; }
};

using CellSource = std::function<Value(std::size_t row, std::size_t column)>;
using RowTest = std::function<bool(std::size_t row)>;

/// A table as CSV and JSON give it.
struct ScriptTable {
    QStringList keys;
    CellSource cell{};
    /// The order of the released CSV columns. Other keys follow them, so that a new column moves none.
    QStringList leadingKeys{};
    /// Leaves out rows that only help people, such as a remainder. Without it, all are listed.
    RowTest lists{};
};

/// A result in rows, as plain data that any thread can build, and several can read at once.
struct Table {
    /// Those that people see.
    std::vector<TableColumn> columns;
    std::size_t rows = 0;
    CellSource cell{};
    /// The column whose order the rows come in, largest first; -1 for none.
    int sortedBy = -1;
    /// Without one there is no total row.
    QString totalLabel{};
    /// Which rows count in the total; all without it.
    RowTest counts{};
    /// Shown when there are no rows.
    QString emptyNote{};
    /// Load and throttling through time, for a column of that kind.
    std::function<std::span<const StripPoint>(std::size_t row)> strip{};
    ScriptTable forScripts{};
};

/// The same rows without the columns that are details.
Table withoutDetails(Table table);
/// The sum of a summed column over those of some rows that count. Unknown if one of them is.
double totalOf(const Table& table, std::size_t column, std::span<const std::uint32_t> rows);
/// With its total as the last row, for paper.
Table withTotalAsRow(Table table);

/// A stage's code in place of its number, and a date without a time; any other value as it is.
Value scriptValueOf(Value value, TableColumn::Kind kind);

/// Builds a Table over a vector, with each column declared beside the way to its value.
template <class RowType>
class TableBuilder {
public:
    using ValueOf = std::function<Value(const RowType&)>;

    explicit TableBuilder(std::vector<RowType> rows)
        : rows_(std::make_shared<const std::vector<RowType>>(std::move(rows))) {}
    explicit TableBuilder(std::shared_ptr<const std::vector<RowType>> rows) : rows_(std::move(rows)) {}

    /// `forScripts` is for where they get something else than people do, such as a code for a name.
    TableBuilder& column(const TableColumn& column, const ValueOf& value, const ValueOf& forScripts = {}) {
        if (!column.title.isEmpty()) {
            columns_.push_back(column);
            values_.push_back(value);
        }
        if (!column.key.isEmpty()) {
            const auto plain = [value, kind = column.kind](const RowType& row) {
                return scriptValueOf(value(row), kind);
            };
            keys_ << column.key;
            scriptValues_.push_back(forScripts ? forScripts : ValueOf(plain));
        }
        return *this;
    }

    /// Says that the rows come in the order of the column that was added last, largest first.
    void markSorted() { sortedBy_ = static_cast<int>(columns_.size()) - 1; }

    /// Says where the cells of the column that was added last lead.
    void linksTo(const std::function<std::optional<Link>(const RowType&)>& linkOf) {
        columns_.back().link = [rows = rows_, linkOf](std::size_t row) { return linkOf((*rows)[row]); };
    }

    template <class Test>
    RowTest rowsWhere(Test test) const {
        return [rows = rows_, test](std::size_t row) { return std::invoke(test, (*rows)[row]); };
    }

    const std::shared_ptr<const std::vector<RowType>>& rows() const { return rows_; }

    Table build() const {
        return {.columns = columns_,
                .rows = rows_->size(),
                .cell = cellsOf(values_),
                .sortedBy = sortedBy_,
                .forScripts = {.keys = keys_, .cell = cellsOf(scriptValues_)}};
    }

private:
    CellSource cellsOf(const std::vector<ValueOf>& values) const {
        return [rows = rows_, values](std::size_t row, std::size_t column) { return values[column]((*rows)[row]); };
    }

    std::shared_ptr<const std::vector<RowType>> rows_;
    std::vector<TableColumn> columns_;
    std::vector<ValueOf> values_;
    QStringList keys_;
    std::vector<ValueOf> scriptValues_;
    int sortedBy_ = -1;
};

/// What a result comes to: a headline of a sentence or two, and a few short points.
struct Conclusion {
    QString headline;
    QStringList points{};

    QString fullText() const { return (QStringList{headline} + points).join(' '); }
};

/// A value as people read it.
QString displayText(const Value& value, TableColumn::Kind kind, const QTimeZone& zone);
/// Unknown for text and for nothing.
double numberOf(const Value& value);

} // namespace headroom
