#include "app/terminal_text.h"

#include "core/model/format.h"
#include "core/model/text.h"

namespace headroom {
namespace {

constexpr qsizetype kLineWidth = 120;
constexpr qsizetype kColumnGap = 2;
/// A heading is not wrapped to less than this, and a column of text is not squeezed to less.
constexpr qsizetype kNarrowestWrap = 8;

/// Breaks at spaces, and inside a word only if that is wider than a line.
QStringList wrapped(const QString& text, qsizetype width) {
    QStringList lines;
    QStringView rest(text);
    while (rest.size() > width) {
        const qsizetype space = rest.lastIndexOf(u' ', width);
        const qsizetype end = space > 0 ? space : width - (rest[width].isLowSurrogate() ? 1 : 0);
        lines << rest.first(end).toString();
        rest = rest.sliced(end).trimmed();
    }
    return lines << rest.toString();
}

QString indented(const QString& first, const QString& text) {
    const QString nextLine = '\n' + QString(first.size(), ' ');
    return first + wrapped(printable(text), kLineWidth - first.size()).join(nextLine) + '\n';
}

QString cellText(const Value& value, TableColumn::Kind kind) {
    constexpr qsizetype kLongestCell = 400;
    if (const auto* time = std::get_if<Instant>(&value))
        return qstr(format::iso(std::chrono::floor<std::chrono::seconds>(*time)));
    const QString text = displayText(value, kind, QTimeZone::utc());
    return text.size() > kLongestCell ? text.left(kLongestCell) + u'…' : text;
}

struct TextColumn {
    QString heading;
    QStringList cells{};
    bool isNumeric = false;
    bool mayWrap = false;
    qsizetype width = 0;
};

TextColumn textColumnOf(const Table& table, std::size_t index) {
    const TableColumn& source = table.columns[index];
    TextColumn column{.heading = source.title,
                      .isNumeric = source.isNumeric(),
                      .mayWrap = source.kind == TableColumn::Kind::Text || source.kind == TableColumn::Kind::Stage};
    for (const QString& word : source.title.split(' '))
        column.width = std::max(column.width, word.size());
    column.width = std::max(column.width, std::min(source.title.size(), kNarrowestWrap));
    for (std::size_t row = 0; row < table.rows; ++row) {
        column.cells << cellText(table.cell(row, index), source.kind);
        column.width = std::max(column.width, column.cells.back().size());
    }
    return column;
}

/// Narrows the widest texts until the line fits, or else unwraps headings while there is room.
void fitToLine(std::vector<TextColumn>& columns) {
    qsizetype spare = kLineWidth + kColumnGap;
    for (const TextColumn& column : columns)
        spare -= column.width + kColumnGap;
    for (; spare < 0; ++spare) {
        TextColumn& widest =
            *std::ranges::max_element(columns, {}, [](const TextColumn& c) { return c.mayWrap ? c.width : 0; });
        if (!widest.mayWrap || widest.width <= kNarrowestWrap)
            return;
        --widest.width;
    }
    for (TextColumn& column : columns) {
        const qsizetype wanted = column.heading.size() - column.width;
        if (wanted > 0 && wanted <= spare) {
            column.width += wanted;
            spare -= wanted;
        }
    }
}

/// One row, on as many lines as its longest cell needs.
QString rowText(const std::vector<TextColumn>& columns, const std::function<QString(const TextColumn&)>& textOf) {
    std::vector<QStringList> cells;
    qsizetype height = 0;
    for (const TextColumn& column : columns) {
        cells.push_back(wrapped(textOf(column), column.width));
        height = std::max(height, cells.back().size());
    }
    QString text;
    for (qsizetype line = 0; line < height; ++line) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const QString part = cells[i].value(line);
            text += columns[i].isNumeric ? part.rightJustified(columns[i].width) : part.leftJustified(columns[i].width);
            text += QString(kColumnGap, ' ');
        }
        while (text.endsWith(' '))
            text.chop(1);
        text += '\n';
    }
    return text;
}

} // namespace

QString terminalTable(const Table& table) {
    if (table.rows == 0 && !table.emptyNote.isEmpty())
        return indented({}, table.emptyNote);
    const Table brief = withoutDetails(table);
    std::vector<TextColumn> columns;
    for (std::size_t index = 0; index < brief.columns.size(); ++index)
        columns.push_back(textColumnOf(brief, index));
    fitToLine(columns);
    QString text = rowText(columns, [](const TextColumn& column) { return column.heading; });
    for (qsizetype row = 0; row < static_cast<qsizetype>(table.rows); ++row)
        text += rowText(columns, [row](const TextColumn& column) { return column.cells[row]; });
    return text;
}

QString terminalRecord(const Table& record) {
    qsizetype titleWidth = 0;
    for (const TableColumn& column : record.columns)
        titleWidth = std::max(titleWidth, column.title.size());
    QString text;
    for (std::size_t index = 0; index < record.columns.size(); ++index) {
        const TableColumn& column = record.columns[index];
        text +=
            indented(column.title.leftJustified(titleWidth + kColumnGap), cellText(record.cell(0, index), column.kind));
    }
    return text;
}

QString terminalConclusion(const Conclusion& conclusion) {
    QString text = indented({}, conclusion.headline);
    for (const QString& point : conclusion.points)
        text += indented("- ", point);
    return text;
}

} // namespace headroom
