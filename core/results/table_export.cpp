#include "core/results/table_export.h"

#include "core/model/error.h"
#include "core/model/units.h"
#include "core/output/parallel_table.h"

namespace headroom {
namespace {

QString titleWithUnit(const TableColumn& column) {
    switch (column.kind) {
    case TableColumn::Kind::Percent:
    case TableColumn::Kind::Share:
    case TableColumn::Kind::PercentChange:
    case TableColumn::Kind::Strip: return column.title.contains('%') ? column.title : column.title + " (%)";
    case TableColumn::Kind::Minutes:
    case TableColumn::Kind::Wait: return Text::tr("%1 (minutes)").arg(column.title);
    default: return column.title;
    }
}

QStringList orderedKeysOf(const ScriptTable& table) {
    QStringList keys = table.leadingKeys + table.keys;
    keys.removeDuplicates();
    keys.removeIf([&](const QString& key) { return !table.keys.contains(key); });
    return keys;
}

std::vector<std::size_t> columnsOf(const QStringList& keys, const ScriptTable& table) {
    std::vector<std::size_t> columns;
    for (const QString& key : keys)
        columns.push_back(static_cast<std::size_t>(table.keys.indexOf(key)));
    return columns;
}

std::vector<Value> scriptRowOf(const ScriptTable& table, std::size_t row, std::span<const std::size_t> columns) {
    std::vector<Value> values;
    values.reserve(columns.size());
    for (const std::size_t column : columns)
        values.push_back(table.cell(row, column));
    return values;
}

} // namespace

void writeTable(const Table& table, std::span<const std::uint32_t> rows, TableFormat format, const TextSink& sink) {
    QStringList titles;
    std::ranges::transform(table.columns, std::back_inserter(titles), titleWithUnit);
    TableWriter writer(format, titles, sink);
    std::vector<Value> values(table.columns.size());
    for (const std::uint32_t row : rows) {
        for (std::size_t column = 0; column < values.size(); ++column) {
            values[column] = table.cell(row, column);
            if (table.columns[column].kind == TableColumn::Kind::Stage && isKnown(numberOf(values[column])))
                values[column] = displayText(values[column], TableColumn::Kind::Stage, {});
            if (table.columns[column].kind == TableColumn::Kind::Date)
                values[column] = scriptValueOf(values[column], TableColumn::Kind::Date);
        }
        writer.add(values);
    }
    writer.finish();
}

void writeForScripts(const Table& table, TableFormat format, const TextSink& sink) {
    const ScriptTable& scripts = table.forScripts;
    const QStringList keys = orderedKeysOf(scripts);
    const std::vector<std::size_t> columns = columnsOf(keys, scripts);
    const auto forEachListedRow = [&](const auto& visit) {
        for (std::size_t row = 0; row < table.rows; ++row) {
            if (!scripts.lists || scripts.lists(row))
                visit(row);
        }
    };
    writeInParallel<std::size_t>(format, keys, sink, forEachListedRow,
                                 [&](std::size_t row) { return scriptRowOf(scripts, row, columns); });
}

std::string jsonMembersOf(const Table& record) {
    const QStringList keys = orderedKeysOf(record.forScripts);
    return jsonMembers(keys, scriptRowOf(record.forScripts, 0, columnsOf(keys, record.forScripts)));
}

void writeRecordForScripts(const Table& record, TableFormat format, const TextSink& sink) {
    if (format == TableFormat::Json)
        sink('{' + jsonMembersOf(record) + "}\n");
    else
        writeForScripts(record, format, sink);
}

} // namespace headroom
