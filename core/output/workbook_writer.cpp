#include "core/output/workbook_writer.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/model/units.h"
#include "core/storage/scratch_folder.h"

#include <QRegularExpression>

#include <xlsxwriter.h>

namespace headroom {
namespace {

constexpr double kNarrowestSheetColumn = 12;
constexpr double kWidestSheetColumn = 48;
/// Room for a filter's button.
constexpr double kColumnPadding = 4;

void check(lxw_error result) {
    if (result != LXW_NO_ERROR)
        throw Error(Text::tr("The workbook could not be written: %1").arg(QString::fromUtf8(lxw_strerror(result))));
}

/// Excel reads _x0041_ as a character's code, unless its first underscore is written as one.
QByteArray cellTextOf(const QString& text) {
    static const QRegularExpression code("_(?=x[0-9A-Fa-f]{4}_)");
    return printable(text).replace(code, "_x005F_").toUtf8();
}

class SheetWriter {
public:
    SheetWriter(lxw_workbook* book, const WorkbookSheet& source)
        : book_(book), source_(source), sheet_(workbook_add_worksheet(book, source.name.toUtf8().constData())),
          sums_(source.columns.size()), widths_(source.columns.size(), kNarrowestSheetColumn) {
        if (sheet_ == nullptr)
            check(LXW_ERROR_PARAMETER_VALIDATION);
        if (source.rows + source.lines.size() + 3 > LXW_ROW_MAX)
            throw Error(Text::tr("%1 has more rows than Excel can hold. Export it as CSV.").arg(source.name));
    }

    void write() {
        for (const QString& line : source_.lines) {
            writeText(0, line, row_ == 0 ? newFormat(Weight::Bold) : nullptr);
            ++row_;
        }
        if (source_.columns.empty())
            return;
        ++row_;
        const lxw_row_t headerRow = row_;
        writeHeader();
        writeRows();
        check(worksheet_autofilter(sheet_, headerRow, 0, row_ - 1, static_cast<lxw_col_t>(widths_.size() - 1)));
        worksheet_freeze_panes(sheet_, headerRow + 1, 0);
        if (!source_.totalLabel.isEmpty() && source_.rows > 0)
            writeTotals(headerRow + 1);
        for (lxw_col_t column = 0; const double width : widths_) {
            check(worksheet_set_column(sheet_, column, column, std::min(width, kWidestSheetColumn), nullptr));
            ++column;
        }
    }

private:
    enum class Weight : std::uint8_t { Normal, Bold };

    lxw_format* newFormat(Weight weight, const char* numberFormat = "General") const {
        lxw_format* const format = workbook_add_format(book_);
        format_set_num_format(format, numberFormat);
        if (weight == Weight::Bold)
            format_set_bold(format);
        return format;
    }

    void writeText(std::size_t column, const QString& text, lxw_format* format) {
        check(
            worksheet_write_string(sheet_, row_, static_cast<lxw_col_t>(column), cellTextOf(text).constData(), format));
    }

    void writeTableText(std::size_t column, const QString& text, lxw_format* format) {
        writeText(column, text, format);
        widths_[column] = std::max(widths_[column], static_cast<double>(text.size()) + kColumnPadding);
    }

    void writeHeader() {
        lxw_format* const format = newFormat(Weight::Bold);
        format_set_bottom(format, LXW_BORDER_THIN);
        for (std::size_t column = 0; column < widths_.size(); ++column)
            writeTableText(column, source_.columns[column].title, format);
        ++row_;
    }

    void writeRows() {
        std::vector<lxw_format*> formats;
        formats.reserve(widths_.size());
        for (const WorkbookSheet::Column& column : source_.columns)
            formats.push_back(newFormat(Weight::Normal, column.numberFormat));
        for (std::size_t row = 0; row < source_.rows; ++row, ++row_) {
            for (std::size_t column = 0; column < widths_.size(); ++column)
                writeCell(column, source_.cell(row, column), formats[column]);
        }
    }

    void writeCell(std::size_t column, const Value& value, lxw_format* format) {
        if (const auto* text = std::get_if<QString>(&value)) {
            writeTableText(column, *text, format);
        } else if (const auto* number = std::get_if<double>(&value); number != nullptr && std::isfinite(*number)) {
            check(worksheet_write_number(sheet_, row_, static_cast<lxw_col_t>(column), *number, format));
            sums_[column] += *number;
            widths_[column] =
                std::max(widths_[column], static_cast<double>(format::fixed(sums_[column], 2).size()) + 1);
        }
    }

    /// SUBTOTAL follows the filter, and a blank row keeps the filter from sorting it among the others.
    void writeTotals(lxw_row_t firstRow) {
        const lxw_row_t lastRow = row_ - 1;
        ++row_;
        writeText(0, source_.totalLabel, newFormat(Weight::Bold));
        for (lxw_col_t column = 0; const WorkbookSheet::Column& source : source_.columns) {
            if (source.summed) {
                std::array<char, LXW_MAX_CELL_RANGE_LENGTH> cells{};
                lxw_rowcol_to_range(cells.data(), firstRow, column, lastRow, column);
                const std::string formula = "=SUBTOTAL(9," + std::string(cells.data()) + ')';
                check(worksheet_write_formula_num(sheet_, row_, column, formula.c_str(),
                                                  newFormat(Weight::Bold, source.numberFormat), sums_[column]));
            }
            ++column;
        }
    }

    lxw_workbook* book_;
    const WorkbookSheet& source_;
    lxw_worksheet* sheet_;
    lxw_row_t row_ = 0;
    std::vector<double> sums_;
    std::vector<double> widths_;
};

} // namespace

QByteArray workbookOf(std::span<const WorkbookSheet> sheets) {
    const ScratchFolder folder;
    QFile file(folder.filePath("workbook.xlsx"));
    std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book(workbook_new(file.fileName().toUtf8().constData()),
                                                                lxw_workbook_free);
    if (!book)
        check(LXW_ERROR_MEMORY_MALLOC_FAILED);
    for (const WorkbookSheet& sheet : sheets)
        SheetWriter(book.get(), sheet).write();
    check(workbook_close(book.release()));
    if (!file.open(QIODevice::ReadOnly))
        check(LXW_ERROR_READING_TMPFILE);
    return file.readAll();
}

} // namespace headroom
