#pragma once

#include "core/history/consumer.h"
#include "core/model/prices.h"
#include "core/model/stage.h"
#include "core/model/text.h"
#include "core/results/table.h"

/// What several results have in common.
namespace headroom {

using ColumnKind = TableColumn::Kind;

inline Value textValue(std::string_view utf8) {
    return textOrNothing(qstr(utf8));
}

inline Value stageValue(Stage stage) {
    return static_cast<std::int64_t>(stage);
}

inline Value timeValue(const std::optional<Instant>& time) {
    return time ? Value(*time) : Value();
}

QString dimensionName(Dimension by);
/// What scripts see: a name as it is recorded, and a workload's code.
Value recordedNameOf(const Consumer& consumer);
/// For people: the name of an item's workspace, or else the start of its id.
Value workspaceValueOf(const Consumer& item);

/// Adds the currency to a column's title, and the prices to its help.
TableColumn inMoney(TableColumn column, const Prices& prices);

/// For usage times the list price, which nobody was charged.
TableColumn listPriceColumn(const Prices& prices);

/// In place of a cell that is still being worked out.
QString pendingText();
/// What to say in place of a table that needs operations.
QString noOperationsNote();

} // namespace headroom
