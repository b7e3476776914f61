#include "ui/charts/legend.h"

#include "core/output/table_writer.h"
#include "ui/theme/theme.h"

namespace headroom {
namespace {

constexpr int kRowHeight = 19;
constexpr double kSwatchWidth = 17;
constexpr double kEntryGap = 13;

QFont titleFont() {
    return uiFont(13, QFont::DemiBold);
}
QFont entryFont() {
    return uiFont(11);
}

QString shownName(const Series& series) {
    constexpr qsizetype kLongest = 38;
    const QString name = printable(series.name);
    return name.size() > kLongest ? name.left(kLongest - 1) + QChar(0x2026) : name;
}

} // namespace

Legend::Legend(const Pane& pane, double width, bool listsHidden) : pane_(&pane) {
    const QFontMetricsF metrics(entryFont());
    double entriesWidth = 0;
    for (const Series& series : pane.series) {
        if (series.hidden && !listsHidden)
            continue;
        const double entryWidth = kSwatchWidth + metrics.horizontalAdvance(shownName(series)) + 1;
        entries_.push_back({QRectF(0, 0, entryWidth, kRowHeight), &series});
        entriesWidth += entryWidth + kEntryGap;
    }
    double titleWidth = QFontMetricsF(titleFont()).horizontalAdvance(pane.title);
    const double unitWidth = 8 + metrics.horizontalAdvance(pane.unit);
    showsUnit_ = titleWidth + unitWidth <= width;
    titleWidth += showsUnit_ ? unitWidth : 0;

    QPointF next(std::max(titleWidth + kEntryGap, width - entriesWidth + kEntryGap), 4);
    for (Entry& entry : entries_) {
        if (next.x() > 0 && next.x() + entry.box.width() > width + 0.5)
            next = {0, next.y() + kRowHeight - 3};
        entry.box.moveTopLeft(next);
        next.rx() += entry.box.width() + kEntryGap;
    }
    entries_.push_back({QRectF(0, 4, titleWidth + 2, kRowHeight), nullptr});
    height_ = static_cast<int>(next.y()) + kRowHeight + 3;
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
            painter.drawText(box.translated(0, 1), kLeft | Qt::AlignRight, showsUnit_ ? pane_->unit : QString());
            continue;
        }
        const Series& series = *entry.series;
        const double thickness = series.style == Series::Style::Area ? 10 : series.style == Series::Style::Line ? 3 : 1;
        painter.fillRect(QRectF(std::round(box.left()), std::round(box.center().y() - thickness / 2), 12, thickness),
                         withAlpha(series.color, series.hidden ? 0.25 : 1));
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
