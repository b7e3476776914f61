#include "core/results/columns.h"

#include "core/model/error.h"

namespace headroom {
QString dimensionName(Dimension by) {
    switch (by) {
    case Dimension::Workspace: return Text::tr("Workspace");
    case Dimension::Item: return Text::tr("Item");
    case Dimension::Operation: return Text::tr("Operation");
    case Dimension::User: return Text::tr("User");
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

QString pendingText() {
    return Text::tr("Looking...");
}

QString noOperationsNote() {
    return Text::tr("No operations are stored for this time. To see items and users, import Operation events or the "
                    "Metrics app's timepoint tables.");
}

} // namespace headroom
