#include "ui/widgets/table_painting.h"

#include "core/history/overview.h"
#include "core/model/units.h"
#include "ui/theme/theme.h"
#include "ui/widgets/column_layout.h"

#include <QPainter>

#include <ranges>

namespace headroom {
namespace {

/// Throttling has a bar below the load as well as its colour.
void paintStrip(QPainter& painter, const QRect& rect, std::span<const StripPoint> points, const Colors& colors) {
    constexpr int kThrottledBarHeight = 3;
    const int base = rect.bottom() - kThrottledBarHeight;
    const int fullHeight = base - rect.top();
    painter.fillRect(QRect(rect.left(), rect.top(), rect.width(), fullHeight), colors.window);
    const auto edgeOf = [&](std::ptrdiff_t place) {
        return rect.left() + static_cast<int>(place * rect.width() / std::ssize(points));
    };
    for (const auto [place, point] : std::views::enumerate(points)) {
        const int left = edgeOf(place);
        const int width = std::max(1, edgeOf(place + 1) - left);
        const auto fillTo = [&](double pct, const QColor& color) {
            const int height = isKnown(pct) ? std::max(1, qRound(std::min(pct, 100.0) / 100 * fullHeight)) : 0;
            painter.fillRect(left, base - height, width, height, color);
        };
        const QColor ink = point.isThrottled ? colors.danger : colors.background;
        fillTo(point.peakPct, mixed(colors.surface, ink, 0.35));
        fillTo(point.meanPct, ink);
        if (point.isThrottled)
            painter.fillRect(left, base + 1, std::max(2, width), kThrottledBarHeight, colors.danger);
    }
}

void paintShareBar(QPainter& painter, const QRect& cell, double pct, const Colors& colors) {
    constexpr int kBarHeight = 7;
    const int top = cell.center().y() - kBarHeight / 2;
    QRectF bar(cell.left() + kTableCellPadding, top, cell.width() - kShareTextWidth - kTableCellPadding, kBarHeight);
    painter.fillRect(bar, colors.grid);
    bar.setWidth(bar.width() * std::clamp(pct / 100, 0.0, 1.0));
    painter.fillRect(bar, isOver100(pct) ? colors.danger : colors.background);
}

void paintStageChip(QPainter& painter, const QRect& cell, const QColor& color) {
    constexpr int kSide = 9;
    painter.fillRect(cell.left(), cell.center().y() - kSide / 2, kSide, kSide, color);
}

} // namespace

bool mayWrap(const TableColumn& column) {
    return column.kind == TableColumn::Kind::Text || column.kind == TableColumn::Kind::Stage;
}

int textWidthIn(const TableColumn& column, int columnWidth) {
    const int chipWidth = column.kind == TableColumn::Kind::Stage ? kStageChipWidth : 0;
    return columnWidth - 2 * kTableCellPadding - chipWidth;
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    constexpr double kSelectionTint = 0.16;
    const Colors& colors = themeColors();
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, mixed(colors.surface, colors.accent, kSelectionTint));
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colors.grid);
    const TableColumn& column = model_.table().columns[static_cast<std::size_t>(index.column())];
    QRect cell = option.rect.adjusted(kTableCellPadding, 0, -kTableCellPadding, 0);
    const double number = index.data(TableModel::kNumberRole).toDouble();
    if (column.kind == TableColumn::Kind::Share && isKnown(number)) {
        paintShareBar(*painter, cell, number, colors);
    } else if (column.kind == TableColumn::Kind::Strip) {
        const auto points = model_.table().strip(model_.shownRows()[static_cast<std::size_t>(index.row())]);
        paintStrip(*painter, cell.adjusted(0, 3, -kShareTextWidth + kTableCellPadding, -2), points, colors);
    } else if (column.kind == TableColumn::Kind::Stage) {
        if (isKnown(number))
            paintStageChip(*painter, cell, colors.stage(static_cast<Stage>(std::lround(number))));
        cell.setLeft(cell.left() + kStageChipWidth);
    }
    const int mostLines = mayWrap(column) ? cell.height() / option.fontMetrics.lineSpacing() : 1;
    const QStringList lines = wrappedLines(index.data().toString(), option.fontMetrics, cell.width(), mostLines);
    painter->setPen(model_.linkAt(index) ? colors.accent : colors.text);
    painter->drawText(cell, index.data(Qt::TextAlignmentRole).toInt(), lines.join(u'\n'));
}

WrappingHeader::WrappingHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) {
    setSectionsClickable(true);
}

QStringList WrappingHeader::linesOf(int column) const {
    const QString title = model()->headerData(column, Qt::Horizontal).toString();
    return wrappedLines(title, fontMetrics(), sectionSize(column) - 2 * kTableCellPadding, 2);
}

void WrappingHeader::fitHeight() {
    bool wraps = false;
    for (int column = 0; column < count(); ++column)
        wraps = wraps || linesOf(column).size() > 1;
    setMinimumHeight(sizeHint().height() + (wraps ? fontMetrics().lineSpacing() : 0));
}

void WrappingHeader::initStyleOptionForIndex(QStyleOptionHeader* option, int column) const {
    QHeaderView::initStyleOptionForIndex(option, column);
    option->text = linesOf(column).join(u'\n');
    option->textAlignment = (option->textAlignment & Qt::AlignHorizontal_Mask) | Qt::AlignBottom;
}

} // namespace headroom
