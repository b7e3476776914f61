#include "core/import/tables/source_table.h"

namespace headroom {
namespace {

SourceTable fuamDailyTotals() {
    return {
        .title = QT_TRANSLATE_NOOP("Text", "FUAM's daily totals by item or item kind"),
        .toldBy = {{"Date", "DateKey"}, {"TotalCUs"}, {"ItemId", "ItemKind"}},
        .columns = {{"CapacityId"},
                    {"WorkspaceId"},
                    {"Date"},
                    {"DateKey"},
                    {"ItemId"},
                    {"ItemKind"},
                    {"OperationName"},
                    {"DurationInSec"},
                    {"TotalCUs"},
                    {"ThrottlingInMin"}},
    };
}

SourceTable modelDailyTotals() {
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Metrics app's daily totals by item and operation"),
        .toldBy = {{"Date"}, {"CU (s)"}, {"Item Id"}},
        .columns = {{"Capacity Id"},
                    {"Workspace Id"},
                    {"Date"},
                    {"Item Id"},
                    {"Operation name"},
                    {"CU (s)"},
                    {"Duration (s)"},
                    {"Operations"},
                    {"Throttling (min)"},
                    {"Users"}},
    };
}

SourceTable chargebackTotals() {
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Chargeback app's daily totals"),
        .toldBy = {{"Date"}, {"CU (s)"}, {"Experience", "User"}},
        .columns = {{"Capacity Id"},
                    {"Workspace Id"},
                    {"Date"},
                    {"Item Id"},
                    {"Operation name"},
                    {"CU (s)"},
                    {"Duration (s)"},
                    {"Operations"},
                    {"User"},
                    {"Experience"},
                    {"Billing type"}},
    };
}

SourceTable itemTotals() {
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Metrics app's totals by item, \"Items (14 days)\""),
        .toldBy = {{"Item name"}, {"CU (s)"}},
        .columns =
            {{"Workspace"}, {"Item kind"}, {"Item name"}, {"CU (s)"}, {"Duration (s)"}, {"Users"}, {"Billing type"}},
    };
}

SourceTable itemList() {
    return {
        .title = QT_TRANSLATE_NOOP("Text", "a list of items and their names"),
        .toldBy = {{"Item Id"}, {"Item name"}},
        .columns = {{"Item Id"}, {"Item name"}, {"Item kind"}, {"Workspace Id"}, {"Workspace name"}, {"Capacity Id"}},
    };
}

SourceTable workspaceList() {
    return {
        .title = QT_TRANSLATE_NOOP("Text", "a list of workspaces and their names"),
        .toldBy = {{"Workspace Id"}, {"Workspace name"}},
        .columns = {{"Workspace Id"}, {"Workspace name"}, {"Capacity Id"}},
    };
}

SourceTable capacityList() {
    return {
        .title = QT_TRANSLATE_NOOP("Text", "a list of capacities and their names"),
        .toldBy = {{"Capacity Id"}, {"Capacity name", "displayName"}, {"SKU", "State", "Region"}},
        .columns = {{"Capacity Id"}, {"Capacity name"}, {"displayName"}, {"SKU"}, {"State"}, {"Region"}},
    };
}

} // namespace

std::span<const SourceTable> unreadTables() {
    static const std::array tables{fuamDailyTotals(), modelDailyTotals(), chargebackTotals(), itemTotals(),
                                   itemList(),        workspaceList(),    capacityList()};
    return tables;
}

} // namespace headroom
