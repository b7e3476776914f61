#include "ui/widgets/table_view.h"

#include "core/model/text.h"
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

namespace headroom {
namespace {

using Kind = TableColumn::Kind;

int widestStageName(const QFontMetrics& metrics) {
    int width = 0;
    for (std::size_t stage = 0; stage < kStageCount; ++stage)
        width = std::max(width, metrics.horizontalAdvance(stageName(static_cast<Stage>(stage))));
    return width;
}

/// Spare width goes mostly to bars and text.
int spareWeightOf(Kind kind) {
    constexpr int kOfBar = 5;
    constexpr int kOfText = 3;
    constexpr int kOfStrip = 16;
    if (kind == Kind::Share || kind == Kind::Strip)
        return kind == Kind::Strip ? kOfStrip : kOfBar;
    return kind == Kind::Text ? kOfText : 1;
}

/// What a kind of cell needs in all, given the width of its text.
int cellWidthOf(Kind kind, int textWidth) {
    constexpr int kLeastBarWidth = 60;
    constexpr int kLeastStripWidth = 180;
    constexpr int kSlack = 4;
    int width = textWidth;
    if (kind == Kind::Share)
        width = std::max(textWidth, kShareTextWidth + kLeastBarWidth);
    else if (kind == Kind::Strip)
        width = kShareTextWidth + kLeastStripWidth;
    else if (kind == Kind::Stage)
        width = textWidth + kStageChipWidth;
    return width + kSlack + 2 * kTableCellPadding;
}

class TotalRow final : public QWidget {
public:
    explicit TotalRow(TableView* view) : QWidget(view), view_(*view) { setFixedHeight(0); }

private:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(0, 0, width(), 1, themeColors().border);
        painter.setFont(uiFont(13, QFont::DemiBold));
        for (int column = 0; column < view_.rows().columnCount(); ++column) {
            const QRect cell(view_.columnViewportPosition(column) + kTableCellPadding, 0,
                             view_.columnWidth(column) - 2 * kTableCellPadding, height());
            const int side = view_.rows().headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
            painter.drawText(cell, side | Qt::TextDontClip, view_.rows().totalText(column));
        }
    }

    const TableView& view_;
};

} // namespace

TableView::TableView(const QString& name, QWidget* parent)
    : QTableView(parent), header_(new WrappingHeader(this)), totalRow_(new TotalRow(this)) {
    setAccessibleName(name);
    setHorizontalHeader(header_);
    setModel(&model_);
    setItemDelegate(new CellDelegate(model_, this));
    setShowGrid(false);
    setMouseTracking(true);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    setCornerButtonEnabled(false);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(kTableRowHeight);
    verticalHeader()->setDefaultSectionSize(kTableRowHeight);
    horizontalHeader()->setHighlightSections(false);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &TableView::sortBy);
    connect(horizontalHeader(), &QHeaderView::sectionResized, totalRow_, qOverload<>(&QWidget::update));
    connect(&model_, &TableModel::modelReset, totalRow_, qOverload<>(&QWidget::update));
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        emit rowChosen(model_.shownRows()[static_cast<std::size_t>(index.row())]);
    });
    connect(this, &QTableView::activated, this, [this](const QModelIndex& index) {
        const std::size_t row = model_.shownRows()[static_cast<std::size_t>(index.row())];
        if (isSignalConnected(QMetaMethod::fromSignal(&TableView::rowActivated)))
            emit rowActivated(row);
        else
            openFirstLink(row);
    });
}

void TableView::setTable(Table table, const QTimeZone& zone) {
    // New data for the same question must not throw the admin out of their place.
    const bool isSameShape = table.rows == model_.table().rows && table.columns.size() == model_.table().columns.size();
    const int current = currentIndex().row();
    const int scrolled = verticalScrollBar()->value();
    verticalHeader()->setDefaultSectionSize(table.strip ? kStripRowHeight : kTableRowHeight);
    model_.setTable(std::move(table), zone);
    if (isSameShape) {
        setCurrentIndex(model_.index(current, 0));
        verticalScrollBar()->setValue(scrolled);
    }
    measureColumns();
    totalRow_->setFixedHeight(model_.table().totalLabel.isEmpty() || model_.table().rows == 0 ? 0 : kTableRowHeight);
    spreadColumns();
}

QLineEdit* TableView::makeFilter() {
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(tr("Filter"));
    filter->setAccessibleName(tr("Filter the table"));
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(140);
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        model_.setFilter(text);
        spreadColumns();
    });
    filter_ = filter;
    return filter;
}

void TableView::startFiltering() {
    if (filter_ == nullptr) {
        makeFilter()->setParent(this);
        const auto putAwayIfEmpty = [this] {
            if (!filter_->text().isEmpty())
                return;
            setFocus();
            filter_->hide();
        };
        connect(filter_, &QLineEdit::textChanged, this, putAwayIfEmpty);
        connect(filter_, &QLineEdit::editingFinished, this, putAwayIfEmpty);
        placeFilter();
    }
    filter_->show();
    filter_->setFocus();
    filter_->selectAll();
}

void TableView::placeFilter() {
    if (filter_ != nullptr && filter_->parent() == this)
        filter_->move(width() - filter_->width(), 0);
}

void TableView::openFirstLink(std::size_t row) {
    for (const TableColumn& column : model_.table().columns) {
        if (const std::optional<Link> link = column.link ? column.link(row) : std::nullopt) {
            emit linkOpened(*link);
            return;
        }
    }
}

std::optional<Link> TableView::linkAt(QPoint point) const {
    const QModelIndex index = indexAt(point);
    const int textEnd =
        visualRect(index).left() + kTableCellPadding + fontMetrics().horizontalAdvance(index.data().toString());
    return point.x() <= textEnd ? model_.linkAt(index) : std::nullopt;
}

void TableView::mouseMoveEvent(QMouseEvent* event) {
    QTableView::mouseMoveEvent(event);
    viewport()->setCursor(linkAt(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void TableView::mouseReleaseEvent(QMouseEvent* event) {
    const bool isPlainClick =
        event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier && state() != DragSelectingState;
    const std::optional<Link> link = linkAt(event->pos());
    if (link && isPlainClick && selectionModel()->isSelected(indexAt(event->pos())))
        emit linkOpened(*link);
    else
        QTableView::mouseReleaseEvent(event);
}

void TableView::addLinksTo(QMenu& menu) {
    constexpr qsizetype kLongestName = 50;
    for (int column = 0; column < model_.columnCount(); ++column) {
        const QModelIndex index = currentIndex().siblingAtColumn(column);
        if (const std::optional<Link> link = model_.linkAt(index)) {
            const QString name = shortened(index.data().toString(), kLongestName).replace('&', "&&");
            addCommand(&menu, tr("Open %1").arg(name), {}, [this, link] { emit linkOpened(*link); });
        }
    }
    menu.addSeparator();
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

ColumnNeeds TableView::needsOf(int column) const {
    constexpr int kRowsMeasured = 30;
    // A text is not wrapped to less than the first, and a word that is wider than the second may be cut.
    constexpr int kNarrowestWrap = 70;
    constexpr int kWidestWholeWord = 280;
    constexpr int kTitleMargins = 2 * kTableCellPadding + 4;
    const TableColumn& source = model_.table().columns[static_cast<std::size_t>(column)];
    const QFontMetrics metrics = fontMetrics();
    int textWidth = 0;
    int wordWidth = kNarrowestWrap;
    for (int row = 0; row < std::min(kRowsMeasured, model_.rowCount()); ++row) {
        const QString text = model_.index(row, column).data().toString();
        textWidth = std::max(textWidth, metrics.horizontalAdvance(text));
        if (mayWrap(source))
            wordWidth = std::max(wordWidth, widestWordOf(text, metrics));
    }
    if (source.kind == Kind::Stage && model_.rowCount() > kRowsMeasured)
        textWidth = widestStageName(metrics);
    const int wrappedWidth = mayWrap(source) ? std::min({textWidth, wordWidth, kWidestWholeWord}) : textWidth;
    const QString title = model_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    return {.cells = cellWidthOf(source.kind, textWidth),
            .wrappedCells = cellWidthOf(source.kind, wrappedWidth),
            .title = metrics.horizontalAdvance(title) + kTitleMargins,
            .wrappedTitle = widthOnTwoLines(title, metrics) + kTitleMargins,
            .weight = spareWeightOf(source.kind),
            .isText = mayWrap(source)};
}

void TableView::measureColumns() {
    needs_.clear();
    for (int column = 0; column < model_.columnCount(); ++column)
        needs_.push_back(needsOf(column));
}

void TableView::spreadColumns() {
    constexpr int kBorders = 2;
    const ColumnLayout layout = layOutColumns(needs_, viewport()->width());
    for (std::size_t column = 0; column < layout.widths.size(); ++column)
        setColumnWidth(static_cast<int>(column), layout.widths[column]);
    header_->fitHeight();
    wraps_ = layout.wraps;
    fitRows();
    if (const int last = std::min(fittedRows_, model_.rowCount()) - 1; last >= 0) {
        const int rowsHeight = verticalHeader()->sectionPosition(last) + rowHeight(last);
        const int scrollBarHeight = layout.scrolls ? horizontalScrollBar()->sizeHint().height() : 0;
        setFixedHeight(header_->minimumHeight() + rowsHeight + kBorders + scrollBarHeight);
    }
    updateGeometries();
}

int TableView::linesInRow(int row) const {
    constexpr int kMostLines = 4;
    qsizetype lines = 1;
    for (int column = 0; column < model_.columnCount(); ++column) {
        const TableColumn& source = model_.table().columns[static_cast<std::size_t>(column)];
        if (!mayWrap(source))
            continue;
        const QString text = model_.index(row, column).data().toString();
        const int width = textWidthIn(source, columnWidth(column));
        lines = std::max(lines, wrappedLines(text, fontMetrics(), width, kMostLines).size());
    }
    return static_cast<int>(lines);
}

void TableView::fitRows() {
    if (!wraps_ && !hasTallRows_)
        return;
    hasTallRows_ = true;
    // Measuring every row of a long table would hold up the window, so each is fitted when it comes into view.
    const bool fitsAll = fittedRows_ >= model_.rowCount();
    int room = fitsAll ? INT_MAX : viewport()->height();
    for (int row = fitsAll ? 0 : std::max(0, rowAt(0)); row < model_.rowCount() && room > 0; ++row) {
        const int lines = wraps_ ? linesInRow(row) : 1;
        setRowHeight(row, std::max(verticalHeader()->defaultSectionSize(),
                                   kTableRowHeight + (lines - 1) * fontMetrics().lineSpacing()));
        room -= rowHeight(row);
    }
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    placeFilter();
    if (event->size().width() != event->oldSize().width())
        spreadColumns();
    else
        fitRows();
}

void TableView::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    totalRow_->update();
    if (dy != 0)
        fitRows();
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
    else if (event->keyCombination() == kFilterKeys)
        startFiltering();
    else if (event->key() == Qt::Key_Space && currentIndex().isValid())
        emit clicked(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
    QMenu menu(this);
    addLinksTo(menu);
    addCommand(&menu, tr("&Filter"), kFilterKeys, [this] { startFiltering(); });
    addCommand(&menu, tr("&Copy"), QKeySequence::Copy, [this] { copy(); });
    if (isSignalConnected(QMetaMethod::fromSignal(&TableView::exportRequested)))
        addCommand(&menu, tr("&Export as CSV..."), {}, [this] { emit exportRequested(); });
    QMenu* sort = menu.addMenu(tr("&Sort by"));
    for (int column = 0; const TableColumn& heading : model_.table().columns)
        addCommand(sort, heading.title, {}, [this, index = column++] { sortBy(index); });
    menu.exec(event->globalPos());
}

} // namespace headroom
