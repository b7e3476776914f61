#include "core/results/table.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/model/stage.h"
#include <ranges>

namespace headroom {
namespace {

using Kind = TableColumn::Kind;

QString changeText(double change) {
    constexpr double kRounding = 5e-7;
    if (std::abs(change) < kRounding)
        return "0";
    const QChar sign = change > 0 ? u'+' : u'−';
    return sign + format::number(std::abs(change));
}

QString waitText(double minutes) {
    if (minutes == 0)
        return Text::tr("At once");
    return std::isinf(minutes) ? Text::tr("Not in sight") : format::duration(minutes);
}

} // namespace

double numberOf(const Value& value) {
    if (const auto* number = std::get_if<double>(&value))
        return *number;
    if (const auto* count = std::get_if<std::int64_t>(&value))
        return static_cast<double>(*count);
    const auto* time = std::get_if<Instant>(&value);
    return time != nullptr ? static_cast<double>(epochMs(*time)) : kUnknown;
}

Table withoutDetails(Table table) {
    std::vector<std::size_t> kept;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (!table.columns[column].isDetail)
            kept.push_back(column);
    }
    std::erase_if(table.columns, std::mem_fn(&TableColumn::isDetail));
    table.cell = [kept, all = table.cell](std::size_t row, std::size_t column) { return all(row, kept[column]); };
    table.sortedBy = -1;
    return table;
}

Value scriptValueOf(Value value, Kind kind) {
    const auto* stage = std::get_if<std::int64_t>(&value);
    if (kind == Kind::Stage && stage != nullptr)
        return textOrNothing(stageCode(static_cast<Stage>(*stage)));
    if (const auto* time = std::get_if<Instant>(&value); time != nullptr && kind == Kind::Date)
        return dateTimeOf(*time, QTimeZone::utc()).date().toString(Qt::ISODate);
    return value;
}

QString displayText(const Value& value, Kind kind, const QTimeZone& zone) {
    if (const auto* text = std::get_if<QString>(&value))
        return printable(*text);
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag ? Text::tr("Yes") : Text::tr("No");
    const double number = numberOf(value);
    if (!isKnown(number))
        return format::unknown();
    switch (kind) {
    case Kind::Time: return format::timepoint(instantAt(std::llround(number)), zone);
    case Kind::Date: return format::date(dayOf(timepointOf(instantAt(std::llround(number)))));
    case Kind::Stage: return stageName(static_cast<Stage>(std::lround(number)));
    case Kind::Change: return changeText(number);
    case Kind::PercentChange: return std::isinf(number) ? Text::tr("New") : changeText(std::round(number)) + '%';
    case Kind::Money: return format::fixed(number, 2);
    case Kind::WholeMoney: return format::fixed(number, 0);
    case Kind::Wait: return waitText(number);
    case Kind::Strip:
    case Kind::Percent:
    case Kind::Share: return format::percent(number);
    case Kind::Minutes: return format::duration(number);
    default: return format::number(number);
    }
}

double totalOf(const Table& table, std::size_t column, std::span<const std::uint32_t> rows) {
    double total = 0;
    for (const std::uint32_t row : rows) {
        if (!table.counts || table.counts(row))
            total += numberOf(table.cell(row, column));
    }
    return total;
}

Table withTotalAsRow(Table table) {
    if (table.totalLabel.isEmpty() || table.rows < 2)
        return table;
    const auto all = std::views::iota(0U, static_cast<std::uint32_t>(table.rows)) | std::ranges::to<std::vector>();
    std::vector<Value> totals(table.columns.size(), QString());
    totals.front() = std::exchange(table.totalLabel, {});
    for (std::size_t column = 0; column < totals.size(); ++column) {
        if (table.columns[column].summed)
            totals[column] = totalOf(table, column, all);
    }
    table.cell = [cell = table.cell, totals, totalRow = table.rows](std::size_t row, std::size_t column) {
        return row == totalRow ? totals[column] : cell(row, column);
    };
    ++table.rows;
    return table;
}

} // namespace headroom
