#include "ui/models/table_model.h"

#include "core/model/units.h"
#include "ui/theme/theme.h"

namespace headroom {
namespace {

/// Each text's place in alphabetical order. Few of them differ, so only those are compared.
void rankTexts(const std::vector<QString>& texts, std::vector<std::pair<double, std::uint32_t>>& keys) {
    QHash<QString, double> ranks;
    for (const QString& text : texts)
        ranks.insert(text, 0);
    QStringList distinct = ranks.keys();
    distinct.sort(Qt::CaseInsensitive);
    for (qsizetype i = 0; i < distinct.size(); ++i)
        ranks[distinct[i]] = distinct[i].isEmpty() ? kUnknown : static_cast<double>(i);
    for (std::size_t i = 0; i < texts.size(); ++i)
        keys[i].first = ranks.value(texts[i]);
}

} // namespace

void TableModel::setTable(Table table, const QTimeZone& zone) {
    beginResetModel();
    if (!std::ranges::equal(table.columns, table_.columns, {}, &TableColumn::title, &TableColumn::title)) {
        sortColumn_ = table.sortedBy;
        sortOrder_ = Qt::DescendingOrder;
    }
    table_ = std::move(table);
    zone_ = zone;
    arrange();
    endResetModel();
}

void TableModel::setFilter(const QString& text) {
    beginResetModel();
    filter_ = text.trimmed();
    arrange();
    endResetModel();
}

void TableModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    sortColumn_ = column;
    sortOrder_ = order;
    sortShown();
    endResetModel();
}

bool TableModel::passesFilter(std::size_t row) const {
    for (std::size_t column = 0; column < table_.columns.size(); ++column) {
        const TableColumn::Kind kind = table_.columns[column].kind;
        // Spelling times is slow, so those of a long table are passed over.
        constexpr std::size_t kMostRowsWithTimes = 10'000;
        if (table_.columns[column].isNumeric() || (kind == TableColumn::Kind::Time && table_.rows > kMostRowsWithTimes))
            continue;
        const Value value = table_.cell(row, column);
        const auto* text = std::get_if<QString>(&value);
        if ((text != nullptr ? *text : displayText(value, kind, zone_)).contains(filter_, Qt::CaseInsensitive))
            return true;
    }
    return false;
}

void TableModel::arrange() {
    shown_.clear();
    for (std::uint32_t row = 0; row < table_.rows; ++row) {
        if (filter_.isEmpty() || passesFilter(row))
            shown_.push_back(row);
    }
    if (sortColumn_ != table_.sortedBy || sortOrder_ != Qt::DescendingOrder)
        sortShown();
    addUpShown();
}

void TableModel::sortShown() {
    if (sortColumn_ < 0 || sortColumn_ >= columnCount())
        return;
    const auto column = static_cast<std::size_t>(sortColumn_);
    const bool isText = table_.columns[column].kind == TableColumn::Kind::Text;
    std::vector<std::pair<double, std::uint32_t>> keys;
    std::vector<QString> texts;
    for (const std::uint32_t row : shown_) {
        Value value = table_.cell(row, column);
        keys.emplace_back(numberOf(value), row);
        if (auto* text = std::get_if<QString>(&value); isText)
            texts.push_back(text != nullptr ? std::move(*text) : QString());
    }
    rankTexts(texts, keys);
    // The unknown go last in either direction.
    for (auto& key : keys)
        key.first = knownOr(sortOrder_ == Qt::DescendingOrder ? -key.first : key.first, HUGE_VAL);
    std::ranges::sort(keys);
    std::ranges::transform(keys, shown_.begin(), [](const auto& key) { return key.second; });
}

void TableModel::addUpShown() {
    totals_.assign(table_.columns.size(), kUnknown);
    for (std::size_t column = 0; column < totals_.size(); ++column) {
        if (table_.columns[column].summed)
            totals_[column] = totalOf(table_, column, shown_);
    }
}

std::optional<Link> TableModel::linkAt(const QModelIndex& index) const {
    if (!index.isValid())
        return std::nullopt;
    const auto& link = table_.columns[static_cast<std::size_t>(index.column())].link;
    return link ? link(shown_[static_cast<std::size_t>(index.row())]) : std::nullopt;
}

QString TableModel::totalText(int column) const {
    const auto index = static_cast<std::size_t>(column);
    if (table_.columns[index].summed)
        return displayText(totals_[index], table_.columns[index].kind, zone_);
    if (column != 0)
        return {};
    return filter_.isEmpty() ? table_.totalLabel : tr("%1, filtered").arg(table_.totalLabel);
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(shown_.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const auto column = static_cast<std::size_t>(index.column());
    const TableColumn::Kind kind = table_.columns[column].kind;
    const auto value = [&] { return table_.cell(shown_[static_cast<std::size_t>(index.row())], column); };
    switch (role) {
    case Qt::DisplayRole: return displayText(value(), kind, zone_);
    case Qt::ToolTipRole:
        return kind == TableColumn::Kind::Text ? plainToolTip(displayText(value(), kind, zone_)) : QVariant();
    case Qt::TextAlignmentRole: return headerData(index.column(), Qt::Horizontal, role);
    case kNumberRole: return numberOf(value());
    default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const TableColumn& column = table_.columns[static_cast<std::size_t>(section)];
    const QString arrow = sortOrder_ == Qt::DescendingOrder ? QStringLiteral(" ↓") : QStringLiteral(" ↑");
    switch (role) {
    case Qt::DisplayRole: return section == sortColumn_ ? column.title + arrow : column.title;
    case Qt::ToolTipRole: return plainToolTip(column.help);
    case Qt::TextAlignmentRole:
        return static_cast<int>((column.isNumeric() ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    default: return {};
    }
}

} // namespace headroom
