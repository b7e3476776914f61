#include "app/terminal_text.h"

#include "core/model/format.h"
#include "core/model/text.h"
#include "core/results/column_fit.h"

#include <QRegularExpression>

namespace headroom {
namespace {

constexpr qsizetype kLineWidth = 120;
constexpr qsizetype kColumnGap = 2;
/// A heading is not wrapped to less than this, and a column of text is not squeezed to less.
constexpr qsizetype kNarrowestWrap = 8;
/// A longer word is no address or name, and may not take the room of other columns.
constexpr qsizetype kLongestWholeWord = 48;
/// Stands for a space at which no line may break. Printable text holds no control characters.
constexpr QChar kTiedSpace = u'\x1f';
/// Follows each character that takes two columns, so that a text's size is its width.
constexpr QChar kSecondColumn = u'\x1e';

/// East Asian scripts. Those beyond 16 bits have the size 2 already.
QString withWideCharactersDoubled(QString text) {
    static const QRegularExpression wide(
        R"(([\x{1100}-\x{115f}\x{2e80}-\x{a4cf}\x{ac00}-\x{d7a3}\x{f900}-\x{faff}\x{ff01}-\x{ff60}]))");
    return text.replace(wide, QStringLiteral("\\1") + kSecondColumn);
}

/// Makes one word of an amount and its unit, such as "6 h 25 min" or "47 CU-hours".
QString withAmountsTied(QString text) {
    static const QRegularExpression amount(R"(\d (?:d|h|min|s|CU[-a-z]*)\b(?: \d+ (?:h|min|s)\b)?)");
    for (const QRegularExpressionMatch& match : amount.globalMatch(text))
        text.replace(match.capturedStart(), match.capturedLength(), match.captured().replace(u' ', kTiedSpace));
    return text;
}

qsizetype longestWordOf(const QString& text) {
    return std::ranges::max(withAmountsTied(text).split(u' '), {}, &QString::size).size();
}

/// Where the first line ends: at a space; or inside a word that is wider than a line, after its punctuation if it can.
qsizetype lineEndOf(QStringView text, qsizetype width) {
    if (const qsizetype space = text.lastIndexOf(u' ', width); space > 0)
        return space;
    const QString joints = QStringLiteral("@.-_/") + kTiedSpace;
    for (qsizetype end = width; end > 1; --end) {
        if (joints.contains(text[end - 1]))
            return end;
    }
    return text[width].isLowSurrogate() || text[width] == kSecondColumn ? width - 1 : width;
}

QStringList wrapped(const QString& text, qsizetype width) {
    if (text.size() <= width)
        return {text};
    const QString tied = withAmountsTied(text);
    QStringList lines;
    QStringView rest(tied);
    while (rest.size() > width) {
        const qsizetype end = lineEndOf(rest, width);
        lines << rest.first(end).toString();
        rest = rest.sliced(end).trimmed();
    }
    lines << rest.toString();
    return lines.replaceInStrings(QString(kTiedSpace), " ");
}

QString indented(const QString& first, const QString& text) {
    const QString nextLine = '\n' + QString(first.size(), ' ');
    return first + wrapped(printable(text), kLineWidth - first.size()).join(nextLine) + '\n';
}

QString cellText(const Value& value, TableColumn::Kind kind) {
    constexpr qsizetype kLongestCell = 400;
    if (const auto* time = std::get_if<Instant>(&value); time != nullptr && kind != TableColumn::Kind::Date)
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
    column.width = std::max(longestWordOf(source.title), std::min(source.title.size(), kNarrowestWrap));
    for (std::size_t row = 0; row < table.rows; ++row) {
        column.cells << withWideCharactersDoubled(cellText(table.cell(row, index), source.kind));
        column.width = std::max(column.width, column.cells.back().size());
    }
    return column;
}

qsizetype spareWidthOf(const std::vector<TextColumn>& columns) {
    qsizetype spare = kLineWidth + kColumnGap;
    for (const TextColumn& column : columns)
        spare -= column.width + kColumnGap;
    return spare;
}

qsizetype widthForWholeWords(const TextColumn& column) {
    qsizetype width = std::max(kNarrowestWrap, longestWordOf(column.heading));
    for (const QString& cell : column.cells) {
        if (cell.size() > width)
            width = std::max(width, longestWordOf(cell));
    }
    return std::min(width, kLongestWholeWord);
}

/// If the line is too long, narrows the widest texts, each to no less than `leastOf` it.
void narrowTexts(std::vector<TextColumn>& columns, const std::function<qsizetype(const TextColumn&)>& leastOf) {
    if (spareWidthOf(columns) >= 0)
        return;
    std::vector<WidthRange> ranges;
    ranges.reserve(columns.size());
    for (const TextColumn& column : columns) {
        const qsizetype least = column.mayWrap ? leastOf(column) : column.width;
        ranges.push_back({.least = static_cast<int>(least), .wanted = static_cast<int>(column.width)});
    }
    const qsizetype gaps = (std::ssize(columns) - 1) * kColumnGap;
    const std::vector<int> widths = narrowedToFit(ranges, static_cast<int>(kLineWidth - gaps));
    for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i].width = widths[i];
}

/// Texts wrap between words, and words break only if that is not enough. Room that is left unwraps headings.
void fitToLine(std::vector<TextColumn>& columns) {
    narrowTexts(columns, widthForWholeWords);
    narrowTexts(columns, [](const TextColumn&) { return kNarrowestWrap; });
    qsizetype spare = spareWidthOf(columns);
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
    return text.remove(kSecondColumn);
}

} // namespace

QString terminalTable(const Table& table) {
    if (table.rows == 0 && !table.emptyNote.isEmpty())
        return indented({}, table.emptyNote);
    const Table brief = withoutDetails(table);
    std::vector<TextColumn> columns;
    columns.reserve(brief.columns.size());
    for (std::size_t index = 0; index < brief.columns.size(); ++index)
        columns.push_back(textColumnOf(brief, index));
    fitToLine(columns);
    QString text = rowText(columns, [](const TextColumn& column) { return column.heading; });
    for (qsizetype row = 0; std::cmp_less(row, table.rows); ++row)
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
