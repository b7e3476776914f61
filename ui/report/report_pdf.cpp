#include "ui/report/report.h"
#include "ui/theme/theme.h"

#include <QBuffer>
#include <QPdfWriter>

#include <numeric>

namespace headroom {
namespace {

/// An A4 page in logical pixels, and the margin that lines up with a chart's panes.
constexpr QSize kPage(900, 1273);
constexpr int kMargin = 58;
constexpr int kTextWidth = kPage.width() - 2 * kMargin;
constexpr int kLineHeight = 22;

/// Lays blocks down the page, and turns to a new one when the next does not fit.
class PageFlow {
public:
    explicit PageFlow(QPdfWriter& pdf) : pdf_(pdf), surface_(pdf, 1.0 * pdf.width() / kPage.width()) {}

    void makeRoom(int height) {
        if (y_ + height > kPage.height() - kMargin) {
            numberPage();
            pdf_.newPage();
            y_ = kMargin;
        }
    }

    void paragraph(const QString& text, const QFont& font, const QColor& ink, int spaceAfter) {
        if (text.isEmpty())
            return;
        QPainter& painter = surface_.painter();
        painter.setFont(font);
        painter.setPen(ink);
        const int height =
            painter.boundingRect(QRect(0, 0, kTextWidth, kPage.height()), Qt::TextWordWrap, printable(text)).height();
        makeRoom(height);
        painter.drawText(QRect(kMargin, y_, kTextWidth, height + 4), Qt::TextWordWrap, printable(text));
        y_ += height + spaceAfter;
    }

    void tiles(const std::vector<std::pair<QString, QString>>& figures) {
        const int step = (kTextWidth + 8) / static_cast<int>(figures.size());
        for (int x = kMargin; const auto& [caption, value] : figures) {
            surface_.painter().fillRect(x, y_, step - 8, 54, colors_.window);
            cell({x + 10, y_ + 5, step - 20, 18}, caption, uiFont(11), colors_.muted, false);
            cell({x + 10, y_ + 23, step - 20, 26}, value, uiFont(18, QFont::DemiBold), colors_.text, false);
            x += step;
        }
        y_ += 66;
    }

    void figure(const Figure& charts, int height) {
        surface_.draw(charts, {kMargin / 2, y_, kPage.width() - kMargin, height});
        y_ += height;
    }

    void table(const Table& table, const QTimeZone& zone) {
        const QFont font = uiFont(11);
        std::vector<QStringList> columns;
        std::vector<int> widths;
        for (const TableColumn& heading : table.columns) {
            QStringList texts{heading.title};
            for (std::size_t row = 0; row < table.rows; ++row)
                texts << displayText(table.cell(row, columns.size()), heading.kind, zone);
            int& width = widths.emplace_back();
            for (const QString& text : texts)
                width = std::min(220, std::max(width, QFontMetrics(font).horizontalAdvance(text) + 22));
            columns.push_back(texts);
        }
        const double stretch = 1.0 * kTextWidth / std::reduce(widths.begin(), widths.end());
        for (qsizetype row = 0; row <= static_cast<qsizetype>(table.rows); ++row, y_ += kLineHeight) {
            makeRoom(kLineHeight);
            for (int x = kMargin, column = 0; const QStringList& texts : columns) {
                const auto index = static_cast<std::size_t>(column++);
                const auto width = static_cast<int>(widths[index] * stretch);
                cell(QRect(x, y_, width, kLineHeight).adjusted(index == 0 ? 0 : 12, 0, -2, 0), texts[row], font,
                     row == 0 ? colors_.muted : colors_.text, table.columns[index].isNumeric());
                x += width;
            }
            surface_.painter().fillRect(QRectF(kMargin, y_ + kLineHeight, kTextWidth, 0.7),
                                        row == 0 ? colors_.border : colors_.grid);
        }
    }

    void numberPage() {
        cell({kMargin, kPage.height() - kMargin + 14, kTextWidth, 18}, Text::tr("Page %1").arg(++page_), uiFont(10),
             colors_.muted, true);
    }

    void skip(int height) { y_ += height; }

private:
    void cell(const QRect& box, const QString& text, const QFont& font, const QColor& ink, bool rightAligned) {
        QPainter& painter = surface_.painter();
        painter.setFont(font);
        painter.setPen(ink);
        painter.drawText(box, static_cast<int>((rightAligned ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter),
                         QFontMetrics(font).elidedText(text, Qt::ElideRight, box.width()));
    }

    QPdfWriter& pdf_;
    Surface surface_;
    const Colors& colors_ = Colors::light();
    int y_ = kMargin;
    int page_ = 0;
};

void layOutReport(const Report& report, PageFlow flow) {
    const Colors& colors = Colors::light();
    flow.paragraph(report.caption.title, uiFont(24, QFont::DemiBold), colors.text, 4);
    flow.paragraph(report.caption.subtitle, uiFont(13), colors.muted, 18);
    flow.paragraph(report.verdict, uiFont(16, QFont::DemiBold), colors.text, 14);
    flow.tiles(report.figures);
    flow.figure(report.charts, 500);
    for (const Report::Section& section : report.sections) {
        flow.skip(20);
        flow.makeRoom(70 + (section.table ? static_cast<int>(section.table->rows + 1) * kLineHeight : 0));
        flow.paragraph(section.heading, uiFont(15, QFont::DemiBold), colors.text, 4);
        flow.paragraph(section.text, uiFont(12), colors.text, 6);
        if (section.table && section.table->rows > 0)
            flow.table(*section.table, report.charts.look.zone);
    }
    flow.numberPage();
}

} // namespace

QByteArray renderReport(const Report& report) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&file);
    pdf.setResolution(96);
    pdf.setPageSize(QPageSize::A4);
    pdf.setPageMargins({});
    pdf.setTitle(report.caption.title);
    pdf.setCreator("Headroom");
    layOutReport(report, PageFlow(pdf)); // The file is complete once the painter is gone.
    return file.data();
}

} // namespace headroom
