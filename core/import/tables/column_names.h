#pragma once

#include "core/import/fields.h"

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace headroom {

/// A name without its case, spaces, underscores and punctuation.
std::string nameKey(std::string_view name);

/// A column's heading or a JSON key, taken apart: `Name`, `[Name]`, `Table[Name]`, `'Table'[Name]` or `Sum of Name`.
struct Heading {
    explicit Heading(std::string_view written);

    bool is(std::string_view name) const;

    /// Each is a nameKey, and is empty where the heading has no such part.
    std::string table;
    std::string column;
    /// The column without the "Sum of" that Power BI puts before it.
    std::string summarizedColumn;
};

/// What the names of one table's columns mean.
class ColumnNames {
public:
    struct Column {
        std::string_view name;
        /// `Ignored` for a column that only helps to tell the table.
        Field field = Field::Ignored;
    };

    ColumnNames(std::initializer_list<Column> columns);
    ColumnNames operator+(const ColumnNames& more) const;

    /// Nothing for a heading that this table does not have.
    std::optional<Field> find(const Heading& heading) const;
    Field fieldNamed(std::string_view written) const { return find(Heading(written)).value_or(Field::Ignored); }
    /// The first of a field's names; empty if the table has no such column.
    std::string_view nameOf(Field field) const;

private:
    void add(const Column& column);

    std::vector<Column> columns_;
    std::unordered_map<std::string, Field> byKey_;
};

} // namespace headroom
