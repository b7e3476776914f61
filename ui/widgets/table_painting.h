#pragma once

#include "ui/models/table_model.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace headroom {

/// Of a row with one line of text.
inline constexpr int kTableRowHeight = 22;
inline constexpr int kStripRowHeight = 30;
inline constexpr int kTableCellPadding = 7;
/// What a percentage takes beside its bar.
inline constexpr int kShareTextWidth = 66;
/// What a stage's colour takes before its name.
inline constexpr int kStageChipWidth = 15;

/// Whether a column's cells may take several lines.
bool mayWrap(const TableColumn& column);
/// The part of a column's width that its text gets.
int textWidthIn(const TableColumn& column, int columnWidth);

/// Draws every cell itself, which is also several times as fast as a styled one. Text wraps if the row is tall enough.
class CellDelegate final : public QStyledItemDelegate {
public:
    CellDelegate(const TableModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const TableModel& model_;
};

/// Puts a title that is wider than its column on two lines.
class WrappingHeader final : public QHeaderView {
public:
    explicit WrappingHeader(QWidget* parent);

    /// Call it once the columns have their widths.
    void fitHeight();

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int column) const override;

private:
    QStringList linesOf(int column) const;
};

} // namespace headroom
