#include "ui/charts/legend.h"

#include "core/model/error.h"
#include "core/output/table_writer.h"
#include "ui/theme/theme.h"

namespace headroom {
namespace {

constexpr int kRowHeight = 19;
constexpr int kWrappedRowHeight = 16;
constexpr double kTopMargin = 4;
constexpr int kBottomMargin = 3;
constexpr double kUnitGap = 8;
constexpr double kSwatchLength = 12;
/// With the gap after it.
constexpr double kSwatchWidth = 17;
constexpr double kHiddenAlpha = 0.25;
constexpr double kEntryGap = 13;

QFont titleFont() {
    return uiFont(13, QFont::DemiBold);
}
QFont entryFont() {
    return uiFont(11);
}

double swatchThickness(Series::Style style) {
    if (style == Series::Style::Area || style == Series::Style::Band)
        return 10;
    return style == Series::Style::Line ? 3 : 1;
}

QString shownUnit(const Pane& pane) {
    if (!pane.isLogarithmic)
        return pane.unit;
    return pane.unit.isEmpty() ? Text::tr("log scale") : Text::tr("%1, log scale").arg(pane.unit);
}

QString shownName(const Series& series) {
    constexpr qsizetype kLongest = 42;
    const QString name = printable(series.name);
    return name.size() > kLongest ? name.left(kLongest - 1) + QChar(u'…') : name;
}

} // namespace

Legend::Legend(const Pane& pane, double width, bool listsHidden) : pane_(&pane) {
    const QFontMetricsF metrics(entryFont());
    double entriesWidth = 0;
    for (const Series& series : pane.series) {
        if (series.hidden && !listsHidden)
            continue;
        const double entryWidth = kSwatchWidth + metrics.horizontalAdvance(shownName(series)) + 1;
        entries_.push_back({.box = QRectF(0, 0, entryWidth, kRowHeight), .series = &series});
        entriesWidth += entryWidth + kEntryGap;
    }
    double titleWidth = QFontMetricsF(titleFont()).horizontalAdvance(pane.title);
    const double unitWidth = kUnitGap + metrics.horizontalAdvance(shownUnit(pane));
    showsUnit_ = titleWidth + unitWidth <= width;
    if (showsUnit_)
        titleWidth += unitWidth;

    QPointF next(std::max(titleWidth + kEntryGap, width - entriesWidth + kEntryGap), kTopMargin);
    for (Entry& entry : entries_) {
        if (next.x() > 0 && next.x() + entry.box.width() > width + 0.5)
            next = {0, next.y() + kWrappedRowHeight};
        entry.box.moveTopLeft(next);
        next.rx() += entry.box.width() + kEntryGap;
    }
    entries_.push_back({.box = QRectF(0, kTopMargin, titleWidth + 2, kRowHeight)});
    height_ = static_cast<int>(next.y()) + kRowHeight + kBottomMargin;
}

void Legend::paint(QPainter& painter, QPointF topLeft, const Colors& colors) const {
    constexpr int kLeft = static_cast<int>(Qt::AlignVCenter) | Qt::TextDontClip;
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const Entry& entry : entries_) {
        const QRectF box = entry.box.translated(topLeft);
        if (entry.series == nullptr) {
            painter.setFont(titleFont());
            painter.setPen(colors.text);
            painter.drawText(box, kLeft, pane_->title);
            painter.setFont(entryFont());
            painter.setPen(colors.muted);
            if (showsUnit_)
                painter.drawText(box.translated(0, 1), kLeft | Qt::AlignRight, shownUnit(*pane_));
            continue;
        }
        const Series& series = *entry.series;
        const double thickness = swatchThickness(series.style);
        painter.fillRect(
            QRectF(std::round(box.left()), std::round(box.center().y() - thickness / 2), kSwatchLength, thickness),
            withAlpha(series.color, series.hidden ? kHiddenAlpha : 1));
        QFont font = entryFont();
        font.setStrikeOut(series.hidden);
        painter.setFont(font);
        painter.setPen(series.hidden ? colors.muted : colors.text);
        painter.drawText(box.adjusted(kSwatchWidth, 0, 0, 0), kLeft, shownName(series));
    }
}

const Legend::Entry* Legend::entryAt(QPointF point) const {
    const auto entry = std::ranges::find_if(entries_, [&](const Entry& e) { return e.box.contains(point); });
    return entry == entries_.end() ? nullptr : &*entry;
}

} // namespace headroom
