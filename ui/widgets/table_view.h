#pragma once

#include "ui/models/table_model.h"
#include "ui/widgets/column_layout.h"
#include "ui/widgets/table_painting.h"

#include <QLineEdit>
#include <QTableView>

namespace headroom {

/// Every table of the window: sortable and copyable, with share bars and a total that stays in view.
class TableView : public QTableView {
    Q_OBJECT

public:
    static constexpr QKeyCombination kFilterKeys{Qt::ControlModifier | Qt::ShiftModifier, Qt::Key_F};

    explicit TableView(const QString& name, QWidget* parent = nullptr);

    void setTable(Table table, const QTimeZone& zone);
    TableModel& rows() { return model_; }
    const TableModel& rows() const { return model_; }
    /// Put it in the layout right below the table.
    QWidget* totalRow() const { return totalRow_; }
    /// A field that filters this table, for the caller to place.
    QLineEdit* makeFilter();
    /// Gives that field the keyboard. A table without one gets it over its header, for as long as it is used.
    void startFiltering();
    /// From now on it is as tall as its first rows.
    void fitHeightToRows(int most = INT_MAX) { fittedRows_ = most; }
    /// Of a row of the Table, if it has one.
    void openFirstLink(std::size_t row);
    /// The row of the Table that has the keyboard, or else the first that is shown. There has to be one.
    std::size_t currentRow() const {
        return model_.shownRows().at(static_cast<std::size_t>(std::max(0, currentIndex().row())));
    }
    /// Selects a row of the Table, whatever the order shown.
    void showRow(std::size_t row);
    /// The selected rows, or all, as tab-separated text.
    void copy() const;

signals:
    /// A row of the Table, whatever the order shown, was double-clicked or had Enter pressed on it. Where nothing
    /// listens to this, its first link is opened.
    void rowActivated(std::size_t row);
    /// The same for a click, or Space.
    void rowChosen(std::size_t row);
    /// A name was clicked, or chosen from the context menu.
    void linkOpened(const headroom::Link& link);
    void exportRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    /// Only over its text.
    std::optional<Link> linkAt(QPoint point) const;
    void addLinksTo(QMenu& menu);
    void placeFilter();
    void sortBy(int column);
    ColumnNeeds needsOf(int column) const;
    void measureColumns();
    void spreadColumns();
    int linesInRow(int row) const;
    void fitRows();

    TableModel model_;
    WrappingHeader* header_;
    QWidget* totalRow_;
    QLineEdit* filter_ = nullptr;
    std::vector<ColumnNeeds> needs_;
    bool wraps_ = false;
    bool hasTallRows_ = false;
    int fittedRows_ = 0;
};

} // namespace headroom
