#pragma once

#include "core/results/table.h"

#include <QAbstractTableModel>

namespace headroom {

/// Shows a Table, sorted and filtered. It keeps only an order of the rows: QSortFilterProxyModel would take seconds
/// over 100,000 of them.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// A cell's number, for bars and chips.
    static constexpr int kNumberRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    /// The admin's choice of order is kept while the columns stay the same.
    void setTable(Table table, const QTimeZone& zone);
    /// Keeps the rows that have `text` in a column of text or dates.
    void setFilter(const QString& text);

    const Table& table() const { return table_; }
    /// The table's rows as they are shown.
    const std::vector<std::uint32_t>& shownRows() const { return shown_; }
    std::optional<Link> linkAt(const QModelIndex& index) const;
    QString totalText(int column) const;
    int sortColumn() const { return sortColumn_; }
    Qt::SortOrder sortOrder() const { return sortOrder_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void arrange();
    void sortShown();
    void addUpShown();
    bool passesFilter(std::size_t row) const;

    Table table_;
    QTimeZone zone_;
    QString filter_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::DescendingOrder;
    std::vector<std::uint32_t> shown_;
    std::vector<double> totals_;
};

} // namespace headroom
