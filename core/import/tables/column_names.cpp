#include "core/import/tables/column_names.h"

#include "core/model/text.h"

#include <array>

namespace headroom {
namespace {

/// What Power BI and Excel put before a column that they summarize. Of one timepoint's row, each gives the value
/// itself; "Count of" does not. Nor is Kusto's `sum_` here, which nearly always adds up many windows.
constexpr auto kSummaryPrefixes = std::to_array<std::string_view>(
    {"Sum of ",   "Average of ", "Max of ", "Min of ",    "Maximum of ", "Minimum of ", "Median of ", "First ",
     "Last ",     "Earliest ",   "Latest ", "Summe von ", "Somme de ",   "Suma de ",    "Soma de ",   "Som van ",
     "Somma di ", "Summa av ",   "Sum af ", "Sum av ",    "Suma z ",     "Součet z "});

/// What follows a summary's prefix; empty where there is none.
std::string_view summarizedPart(std::string_view name) {
    for (const std::string_view prefix : kSummaryPrefixes) {
        if (equalsIgnoringCase(name.substr(0, prefix.size()), prefix))
            return name.substr(prefix.size());
    }
    // The query of a Power BI visual writes SumTotal_CU__s_.
    constexpr std::string_view kSum = "Sum";
    if (name.starts_with(kSum) && name.size() > kSum.size() && name[kSum.size()] != asciiLower(name[kSum.size()]))
        return name.substr(kSum.size());
    return {};
}

} // namespace

std::string nameKey(std::string_view name) {
    std::string key;
    for (const char c : name) {
        if (const char lower = asciiLower(c); (lower >= 'a' && lower <= 'z') || isDigit(c) || c == '%')
            key += lower;
    }
    return key;
}

Heading::Heading(std::string_view written) {
    std::string_view name = trimmed(written);
    if (const std::size_t bracket = name.find('['); bracket != std::string_view::npos && name.ends_with(']')) {
        table = nameKey(name.substr(0, bracket));
        name.remove_prefix(bracket + 1);
    }
    column = nameKey(name);
    summarizedColumn = nameKey(summarizedPart(name));
}

bool Heading::is(std::string_view name) const {
    const std::string key = nameKey(name);
    return column == key || summarizedColumn == key;
}

ColumnNames::ColumnNames(std::initializer_list<Column> columns) {
    for (const Column& column : columns)
        add(column);
}

ColumnNames ColumnNames::operator+(const ColumnNames& more) const {
    ColumnNames both = *this;
    for (const Column& column : more.columns_)
        both.add(column);
    return both;
}

void ColumnNames::add(const Column& column) {
    columns_.push_back(column);
    byKey_.emplace(nameKey(column.name), column.field);
}

std::optional<Field> ColumnNames::find(const Heading& heading) const {
    auto found = byKey_.find(heading.column);
    if (found == byKey_.end() && !heading.summarizedColumn.empty())
        found = byKey_.find(heading.summarizedColumn);
    return found == byKey_.end() ? std::nullopt : std::optional(found->second);
}

std::string_view ColumnNames::nameOf(Field field) const {
    const auto column = std::ranges::find(columns_, field, &Column::field);
    return column == columns_.end() ? std::string_view() : column->name;
}

} // namespace headroom
