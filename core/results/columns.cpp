#include "core/results/columns.h"

#include "core/model/error.h"

namespace headroom {
QString dimensionName(Dimension by) {
    switch (by) {
    case Dimension::Workspace: return Text::tr("Workspace");
    case Dimension::Item: return Text::tr("Item");
    case Dimension::Operation: return Text::tr("Operation");
    case Dimension::User: return Text::tr("User");
    case Dimension::Domain: return Text::tr("Domain");
    case Dimension::Workload: break;
    }
    return Text::tr("Workload");
}

Value recordedNameOf(const Consumer& consumer) {
    return textValue(consumer.name);
}

Value workspaceValueOf(const Consumer& item) {
    return textValue(item.workspace.empty() ? item.workspaceId.substr(0, kShortIdLength) : item.workspace);
}

TableColumn inMoney(TableColumn column, const Prices& prices) {
    if (!column.title.isEmpty())
        column.title = Text::tr("%1, %2").arg(column.title, prices.currency);
    column.help = (column.help + ' ' + prices.note()).trimmed();
    return column;
}

TableColumn listPriceColumn(const Prices& prices) {
    return inMoney({.title = Text::tr("At list price"),
                    .kind = ColumnKind::Money,
                    .help = Text::tr("Usage times the price. A capacity is billed by its SKU, whatever is used: "
                                     "for shares of the bill, see the chargeback."),
                    .summed = true},
                   prices);
}

QString pendingText() {
    return Text::tr("Looking...");
}

QString noOperationsNote() {
    return Text::tr("No operations are stored for this time. To see items and users, import Operation events or the "
                    "Metrics app's timepoint tables.");
}

} // namespace headroom
