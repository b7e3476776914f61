#include "ui/models/table.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/model/stage.h"

namespace headroom {

QString noOperationsNote() {
    return Text::tr("No operations are stored for this time. To see items and users, import Operation events or the "
                    "Metrics app's timepoint tables (Help > How do I get my data?).");
}

double numberOf(const Value& value) {
    if (const auto* number = std::get_if<double>(&value))
        return *number;
    if (const auto* count = std::get_if<std::int64_t>(&value))
        return static_cast<double>(*count);
    const auto* time = std::get_if<Instant>(&value);
    return time != nullptr ? static_cast<double>(epochMs(*time)) : kUnknown;
}

QString displayText(const Value& value, TableColumn::Kind kind, const QTimeZone& zone) {
    if (const auto* text = std::get_if<QString>(&value))
        return printable(*text);
    const double number = numberOf(value);
    if (!isKnown(number))
        return format::unknown();

    switch (kind) {
    case TableColumn::Kind::Time: return format::timepoint(instantAt(std::llround(number)), zone);
    case TableColumn::Kind::Stage: return stageName(static_cast<Stage>(std::lround(number)));
    case TableColumn::Kind::Change:
        return std::abs(number) < 5e-7 ? QString("0")
                                       : (number > 0 ? QChar('+') : QChar(0x2212)) + format::number(std::abs(number));
    case TableColumn::Kind::Money: return format::fixed(number, 2);
    case TableColumn::Kind::WholeMoney: return format::fixed(number, 0);
    case TableColumn::Kind::Wait:
        return number == 0          ? Text::tr("At once")
               : std::isinf(number) ? Text::tr("Not in sight")
                                    : format::duration(number);
    case TableColumn::Kind::Sparkline:
    case TableColumn::Kind::Percent:
    case TableColumn::Kind::Share: return format::percent(number);
    case TableColumn::Kind::Minutes: return format::duration(number);
    default: return format::number(number);
    }
}

void writeTable(const Table& table, std::span<const std::uint32_t> rows, TableFormat format, const TextSink& sink) {
    QStringList titles;
    for (const TableColumn& column : table.columns) {
        const bool isPercent = column.kind == TableColumn::Kind::Percent || column.kind == TableColumn::Kind::Share ||
                               column.kind == TableColumn::Kind::Sparkline;
        titles << (isPercent ? column.title + " (%)"
                   : column.kind == TableColumn::Kind::Minutes || column.kind == TableColumn::Kind::Wait
                       ? Text::tr("%1 (minutes)").arg(column.title)
                       : column.title);
    }
    TableWriter writer(format, titles, sink);
    std::vector<Value> values(table.columns.size());
    for (const std::uint32_t row : rows) {
        for (std::size_t column = 0; column < values.size(); ++column) {
            values[column] = table.cell(row, column);
            if (table.columns[column].kind == TableColumn::Kind::Stage && isKnown(numberOf(values[column])))
                values[column] = displayText(values[column], TableColumn::Kind::Stage, {});
        }
        writer.add(values);
    }
    writer.finish();
}

} // namespace headroom
