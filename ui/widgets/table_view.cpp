#include "ui/widgets/table_view.h"

#include "core/results/table_export.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMetaMethod>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace headroom {
namespace {

using Kind = TableColumn::Kind;
constexpr int kRowHeight = 22;
constexpr int kCellPadding = 7;
constexpr int kShareTextWidth = 66;
constexpr int kChipWidth = 15;

int widestStageName(const QFontMetrics& metrics) {
    int width = 0;
    for (std::size_t stage = 0; stage < kStageCount; ++stage)
        width = std::max(width, metrics.horizontalAdvance(stageName(static_cast<Stage>(stage))));
    return width;
}

/// One pixel across for each point.
void paintSparkline(QPainter& painter, QPoint bottomLeft, std::span<const float> pointsPct, const Colors& colors) {
    constexpr float kPixelsPerPct = 0.15F;
    int x = bottomLeft.x();
    for (const float pct : pointsPct) {
        const int height = isKnown(pct) ? 1 + static_cast<int>(std::min(pct, 100.0F) * kPixelsPerPct) : 0;
        painter.fillRect(x, bottomLeft.y() - height, 1, height, isOver100(pct) ? colors.danger : colors.background);
        ++x;
    }
}

/// Draws every cell itself, which is also several times as fast as a styled one.
class CellDelegate final : public QStyledItemDelegate {
public:
    CellDelegate(const TableModel& model, QObject* parent) : QStyledItemDelegate(parent), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Colors& colors = themeColors();
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, mixed(colors.surface, colors.accent, 0.16));
        painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colors.grid);
        const TableColumn& column = model_.table().columns[static_cast<std::size_t>(index.column())];
        QRect cell = option.rect.adjusted(kCellPadding, 0, -kCellPadding, 0);
        const double number = index.data(TableModel::kNumberRole).toDouble();
        const int middle = cell.center().y();
        if (column.kind == Kind::Share && isKnown(number)) {
            const QRectF track(cell.left() + kCellPadding, middle - 3, cell.width() - kShareTextWidth - kCellPadding,
                               7);
            painter->fillRect(track, colors.grid);
            painter->fillRect(QRectF(track.topLeft(), QSizeF(track.width() * std::clamp(number / 100, 0.0, 1.0), 7)),
                              isOver100(number) ? colors.danger : colors.background);
        } else if (column.kind == Kind::Sparkline) {
            const auto points = model_.table().sparkline(model_.shownRows()[static_cast<std::size_t>(index.row())]);
            paintSparkline(*painter, {cell.left(), middle + 8}, points, colors);
        } else if (column.kind == Kind::Stage) {
            if (isKnown(number))
                painter->fillRect(cell.left(), middle - 4, 9, 9, colors.stage(static_cast<Stage>(std::lround(number))));
            cell.setLeft(cell.left() + kChipWidth);
        }
        painter->setPen(colors.text);
        painter->drawText(cell, index.data(Qt::TextAlignmentRole).toInt(),
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, cell.width()));
    }

private:
    const TableModel& model_;
};

class TotalRow final : public QWidget {
public:
    explicit TotalRow(TableView* view) : QWidget(view), view_(*view) { setFixedHeight(0); }

private:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(0, 0, width(), 1, themeColors().border);
        painter.setFont(uiFont(13, QFont::DemiBold));
        for (int column = 0; column < view_.rows().columnCount(); ++column) {
            const QRect cell(view_.columnViewportPosition(column) + kCellPadding, 0,
                             view_.columnWidth(column) - 2 * kCellPadding, height());
            const int side = view_.rows().headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
            painter.drawText(cell, side | Qt::TextDontClip, view_.rows().totalText(column));
        }
    }

    const TableView& view_;
};

} // namespace

TableView::TableView(const QString& name, QWidget* parent) : QTableView(parent), totalRow_(new TotalRow(this)) {
    setAccessibleName(name);
    setModel(&model_);
    setItemDelegate(new CellDelegate(model_, this));
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    setCornerButtonEnabled(false);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(kRowHeight);
    verticalHeader()->setDefaultSectionSize(kRowHeight);
    horizontalHeader()->setHighlightSections(false);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &TableView::sortBy);
    connect(horizontalHeader(), &QHeaderView::sectionResized, totalRow_, qOverload<>(&QWidget::update));
    connect(&model_, &TableModel::modelReset, totalRow_, qOverload<>(&QWidget::update));
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        emit rowChosen(model_.shownRows()[static_cast<std::size_t>(index.row())]);
    });
    connect(this, &QTableView::activated, this, [this](const QModelIndex& index) {
        emit rowActivated(model_.shownRows()[static_cast<std::size_t>(index.row())]);
    });
}

void TableView::setTable(Table table, const QTimeZone& zone) {
    // New data for the same question must not throw the admin out of their place.
    const bool isSameShape = table.rows == model_.table().rows && table.columns.size() == model_.table().columns.size();
    const int current = currentIndex().row();
    const int scrolled = verticalScrollBar()->value();
    model_.setTable(std::move(table), zone);
    if (isSameShape) {
        setCurrentIndex(model_.index(current, 0));
        verticalScrollBar()->setValue(scrolled);
    }
    measureColumns();
    totalRow_->setFixedHeight(model_.table().totalLabel.isEmpty() || model_.table().rows == 0 ? 0 : kRowHeight);
    spreadColumns();
}

QLineEdit* TableView::makeFilter() {
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(tr("Filter"));
    filter->setAccessibleName(tr("Filter the table"));
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(140);
    connect(filter, &QLineEdit::textChanged, &model_, &TableModel::setFilter);
    return filter;
}

void TableView::showRow(std::size_t row) {
    const auto& shown = model_.shownRows();
    setCurrentIndex(model_.index(static_cast<int>(std::ranges::find(shown, row) - shown.begin()), 0));
}

void TableView::sortBy(int column) {
    const bool numeric = model_.table().columns[static_cast<std::size_t>(column)].isNumeric();
    const bool descending = column == model_.sortColumn() ? model_.sortOrder() == Qt::AscendingOrder : numeric;
    model_.sort(column, descending ? Qt::DescendingOrder : Qt::AscendingOrder);
    measureColumns();
    spreadColumns();
}

int TableView::widthOfCells(int column) const {
    constexpr int kRowsMeasured = 30;
    constexpr int kLeastBarWidth = 60;
    constexpr int kSparklineWidth = 68;
    int textWidth = 0;
    for (int row = 0; row < std::min(kRowsMeasured, model_.rowCount()); ++row)
        textWidth = std::max(textWidth, fontMetrics().horizontalAdvance(model_.index(row, column).data().toString()));
    switch (model_.table().columns[static_cast<std::size_t>(column)].kind) {
    case Kind::Share: return std::max(textWidth, kShareTextWidth + kLeastBarWidth);
    case Kind::Sparkline: return std::max(textWidth, kShareTextWidth + kSparklineWidth);
    case Kind::Stage:
        return kChipWidth + (model_.rowCount() <= kRowsMeasured ? textWidth : widestStageName(fontMetrics()));
    default: return textWidth;
    }
}

void TableView::measureColumns() {
    constexpr int kWidestUnlessLast = 230;
    constexpr int kCellSlack = 4;
    constexpr int kTitleSlack = 6;
    constexpr int kSortArrowWidth = 12;
    naturalWidths_.clear();
    for (int column = 0; column < model_.columnCount(); ++column) {
        int cellsWidth = widthOfCells(column);
        if (column + 1 < model_.columnCount())
            cellsWidth = std::min(cellsWidth, kWidestUnlessLast);
        int titleWidth =
            fontMetrics().horizontalAdvance(model_.table().columns[static_cast<std::size_t>(column)].title);
        if (column == model_.sortColumn())
            titleWidth += kSortArrowWidth;
        naturalWidths_.push_back(std::max(cellsWidth + kCellSlack, titleWidth + kTitleSlack) + 2 * kCellPadding);
    }
}

/// Spare width goes mostly to bars and text.
void TableView::spreadColumns() {
    const auto weightOf = [this](std::size_t column) {
        const Kind kind = model_.table().columns[column].kind;
        if (kind == Kind::Share)
            return 5;
        return kind == Kind::Text ? 3 : 1;
    };
    int spare = viewport()->width();
    int weights = 0;
    for (std::size_t column = 0; column < naturalWidths_.size(); ++column) {
        spare -= naturalWidths_[column];
        weights += weightOf(column);
    }
    for (std::size_t column = 0; column < naturalWidths_.size(); ++column)
        setColumnWidth(static_cast<int>(column),
                       naturalWidths_[column] + std::max(0, spare) * weightOf(column) / std::max(1, weights));
    if (fitsRows_ && model_.rowCount() > 0)
        setFixedHeight(horizontalHeader()->sizeHint().height() + model_.rowCount() * kRowHeight + 2 +
                       (spare < 0 ? horizontalScrollBar()->sizeHint().height() : 0));
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        spreadColumns();
}

void TableView::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    totalRow_->update();
}

void TableView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model_.rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(themeColors().muted);
    painter.drawText(viewport()->rect().adjusted(20, 0, -20, 0), static_cast<int>(Qt::AlignCenter) | Qt::TextWordWrap,
                     model_.table().rows > 0 ? tr("No row matches the filter.") : model_.table().emptyNote);
}

void TableView::copy() const {
    std::vector<bool> selected(model_.shownRows().size(), !selectionModel()->hasSelection());
    for (const QItemSelectionRange& range : selectionModel()->selection())
        std::fill(selected.begin() + range.top(), selected.begin() + range.bottom() + 1, true);
    std::vector<std::uint32_t> rows;
    for (std::size_t i = 0; i < selected.size(); ++i) {
        if (selected[i])
            rows.push_back(model_.shownRows()[i]);
    }
    std::string text;
    writeTable(model_.table(), rows, TableFormat::Tsv, [&](std::string_view part) { text += part; });
    QApplication::clipboard()->setText(QString::fromStdString(text));
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy))
        copy();
    else if (event->key() == Qt::Key_Space && currentIndex().isValid())
        emit clicked(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
    QMenu menu(this);
    addCommand(&menu, tr("&Copy"), QKeySequence::Copy, [this] { copy(); });
    if (isSignalConnected(QMetaMethod::fromSignal(&TableView::exportRequested)))
        addCommand(&menu, tr("&Export as CSV..."), {}, [this] { emit exportRequested(); });
    QMenu* sort = menu.addMenu(tr("&Sort by"));
    for (int column = 0; const TableColumn& heading : model_.table().columns)
        addCommand(sort, heading.title, {}, [this, index = column++] { sortBy(index); });
    menu.exec(event->globalPos());
}

} // namespace headroom
