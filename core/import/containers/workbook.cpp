#include "core/import/containers/workbook.h"

#include "core/import/containers/xml_reader.h"
#include "core/import/import_limits.h"
#include "core/import/number_text.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/model/time_text.h"

#include <QDir>
#include <QRegularExpression>

#include <charconv>
#include <map>

namespace headroom {
namespace {

constexpr int kMostColumns = 16'384;
constexpr int kMostRows = 1'048'576;
constexpr std::size_t kMostColumnLetters = 3;
constexpr int kLettersInAlphabet = 26;
/// The lines that one block of XML may become.
constexpr std::size_t kMostPieceBytes = 16 * limits::kRowBytes;
constexpr int kExcelDigits = 15;
/// The ids of Excel's built-in number formats.
constexpr std::array kPercentFormatIds{9, 10};
constexpr std::array kDateFormatIds{14, 15, 16, 17, 18, 19, 20, 21, 22, 45, 46, 47};

/// The column of a cell reference such as "AB12", from 0; -1 for none.
int columnOf(std::string_view reference) {
    int column = 0;
    for (const char letter : reference.substr(0, kMostColumnLetters)) {
        if (letter >= 'A' && letter <= 'Z')
            column = column * kLettersInAlphabet + (letter - 'A' + 1);
    }
    return std::min(column, kMostColumns) - 1;
}

int integerOf(std::string_view text) {
    int value = -1;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

/// Walks the elements of one part of the workbook, if it is there.
void forEachNode(ZipFile& zip, const QString& part, const XmlReader::Handlers& handlers) {
    if (const qsizetype index = zip.names().indexOf(part); index >= 0) {
        XmlReader reader(zip.open(index), handlers);
        while (reader.readMore()) {
        }
    }
}

} // namespace

class Workbook::Sheet final : public PieceSource {
public:
    Sheet(const Workbook& book, SourcePtr xml)
        : book_(book),
          reader_(std::move(xml), {.begin = [this](const XmlElement& element) { begin(element); },
                                   .end = [this](std::string_view name) { end(name); },
                                   .text = [this](std::string_view text) { value_.append(inValue_ ? text : ""); }}) {}

private:
    bool makePiece(std::string& piece) override {
        const bool more = reader_.readMore();
        piece.swap(lines_);
        return more;
    }

    void begin(const XmlElement& element) {
        if (element.name == "c") {
            const int column = std::max(columnOf(element.attribute("r")), nextColumn_);
            row_.append(static_cast<std::size_t>(column - std::max(0, nextColumn_ - 1)), ',');
            nextColumn_ = column + 1;
            type_ = element.attribute("t");
            const auto style = static_cast<std::size_t>(integerOf(element.attribute("s")));
            format_ = style < book_.formats_.size() ? book_.formats_[style] : CellFormat::Plain;
            value_.clear();
        } else if (element.name == "row") {
            const int number = std::max(std::min(integerOf(element.attribute("r")), kMostRows), rows_ + 1);
            lines_.append(static_cast<std::size_t>(number - rows_ - 1), '\n');
            rows_ = number;
        }
        inValue_ = element.name == "v" || element.name == "t";
    }

    void end(std::string_view name) {
        inValue_ = false;
        if (name == "c") {
            appendCell();
        } else if (name == "row") {
            // Excel leaves out the empty cells at the end of a row.
            widest_ = std::max(widest_, nextColumn_);
            lines_ += row_;
            lines_.append(static_cast<std::size_t>(widest_ - nextColumn_), ',');
            lines_ += '\n';
            row_.clear();
            nextColumn_ = 0;
        }
        if (row_.size() > limits::kRowBytes || lines_.size() > kMostPieceBytes)
            throw Error(Text::tr("Row %1 of the sheet is longer than 4 MB.").arg(rows_));
    }

    void appendCell() {
        const auto number = type_.empty() || type_ == "n" ? plainNumber(value_) : std::nullopt;
        if (number && format_ == CellFormat::Percent) {
            row_ += QByteArray::number(*number * 100, 'g', kExcelDigits).toStdString() + '%';
        } else if (number && format_ == CellFormat::Date && *number > 0 && *number < limits::kSpreadsheetDays) {
            row_ += format::iso(timeOfSpreadsheetDays(*number, book_.countsFrom1904_));
            row_.pop_back(); // The Z: a cell has no zone.
        } else if (number) {
            row_ += value_;
        } else if (const auto index = static_cast<std::size_t>(integerOf(value_));
                   type_ == "s" && index < book_.sharedEnds_.size() - 1) {
            const std::uint32_t start = book_.sharedEnds_[index];
            appendText(std::string_view(book_.sharedText_).substr(start, book_.sharedEnds_[index + 1] - start));
        } else {
            appendText(value_);
        }
    }

    void appendText(std::string_view text) {
        row_ += '"';
        for (const char c : text) {
            row_ += c == '\n' || c == '\r' ? ' ' : c;
            if (c == '"')
                row_ += c;
        }
        row_ += '"';
    }

    const Workbook& book_;
    XmlReader reader_;
    std::string lines_;
    std::string row_;
    int rows_ = 0;
    int nextColumn_ = 0;
    int widest_ = 0;
    std::string type_;
    CellFormat format_ = CellFormat::Plain;
    std::string value_;
    bool inValue_ = false;
};

bool Workbook::isOne(const ZipFile& zip) {
    return zip.names().contains("xl/workbook.xml");
}

Workbook::Workbook(ZipFile& zip) : zip_(zip) {
    readSheetList();
    readStyles();
    readSharedStrings();
}

void Workbook::readSheetList() {
    std::map<std::string, QString, std::less<>> parts;
    const auto readRelationship = [&](const XmlElement& element) {
        const QString target = qstr(element.attribute("Target"));
        parts.emplace(element.attribute("Id"),
                      target.startsWith('/') ? target.mid(1) : QDir::cleanPath("xl/" + target));
    };
    forEachNode(zip_, "xl/_rels/workbook.xml.rels", {.begin = readRelationship});

    const auto readSheetOrSetting = [&](const XmlElement& element) {
        if (element.name == "workbookPr")
            countsFrom1904_ = element.attribute("date1904") == "1" || element.attribute("date1904") == "true";
        const auto part = parts.find(element.attribute("id"));
        if (element.name != "sheet" || part == parts.end())
            return;
        if (const qsizetype index = zip_.names().indexOf(part->second); index >= 0)
            sheets_.emplace_back(qstr(element.attribute("name")), index);
    };
    forEachNode(zip_, "xl/workbook.xml", {.begin = readSheetOrSetting});
    if (sheets_.empty())
        throw Error(Text::tr("The workbook is damaged: it has no sheets."));
}

Workbook::CellFormat Workbook::formatOfCode(QString code) {
    static const QRegularExpression literals(R"("[^"]*"|\[[^\]]*\]|\\.|General)");
    static const QRegularExpression dateCodes("[ydhs]", QRegularExpression::CaseInsensitiveOption);
    code.remove(literals);
    if (code.contains('%'))
        return CellFormat::Percent;
    return code.contains(dateCodes) ? CellFormat::Date : CellFormat::Plain;
}

void Workbook::readStyles() {
    std::map<int, CellFormat> byId;
    for (const int id : kPercentFormatIds)
        byId.emplace(id, CellFormat::Percent);
    for (const int id : kDateFormatIds)
        byId.emplace(id, CellFormat::Date);
    bool inCellFormats = false;
    const auto begin = [&](const XmlElement& element) {
        const int id = integerOf(element.attribute("numFmtId"));
        if (element.name == "numFmt")
            byId[id] = formatOfCode(qstr(element.attribute("formatCode")));
        else if (element.name == "cellXfs")
            inCellFormats = true;
        else if (element.name == "xf" && inCellFormats)
            formats_.push_back(byId.contains(id) ? byId[id] : CellFormat::Plain);
    };
    const auto end = [&](std::string_view name) {
        if (name == "cellXfs")
            inCellFormats = false;
    };
    forEachNode(zip_, "xl/styles.xml", {.begin = begin, .end = end});
}

void Workbook::readSharedStrings() {
    bool inText = false;
    bool inPhonetics = false;
    const auto begin = [&](const XmlElement& element) {
        if (element.name == "rPh")
            inPhonetics = true;
        inText = element.name == "t" && !inPhonetics;
    };
    const auto end = [&](std::string_view name) {
        inText = false;
        if (name == "rPh")
            inPhonetics = false;
        if (name == "si")
            sharedEnds_.push_back(static_cast<std::uint32_t>(sharedText_.size()));
        if (sharedText_.size() + sharedEnds_.size() * sizeof(std::uint32_t) > limits::kWorkbookTextBytes)
            throw Error(Text::tr("The workbook holds more than 512 MB of text. Export the data as CSV instead."));
    };
    const auto addText = [&](std::string_view text) {
        if (inText)
            sharedText_ += text;
    };
    forEachNode(zip_, "xl/sharedStrings.xml", {.begin = begin, .end = end, .text = addText});
}

QStringList Workbook::sheetNames() const {
    QStringList names;
    for (const auto& sheet : sheets_)
        names << sheet.first;
    return names;
}

SourcePtr Workbook::openSheet(qsizetype index) {
    return std::make_unique<Sheet>(*this, zip_.open(sheets_.at(static_cast<std::size_t>(index)).second));
}

} // namespace headroom
