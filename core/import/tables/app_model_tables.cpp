#include "core/import/tables/source_table.h"

namespace headroom {
namespace {

ColumnNames carryForwardColumns() {
    return {
        {"Window start time", Field::WindowStart},      {"Timepoint", Field::WindowStart},
        {"Window end time", Field::WindowEnd},          {"Carry forward add", Field::AddCuS},
        {"Carry forward burndown", Field::BurndownCuS}, {"Cumulative carry forward", Field::DebtCuS},
    };
}

SourceTable overageDetail() {
    const ColumnNames unused{{"Base capacity units"}};
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Metrics app's table Timepoint Overage Detail"),
        .modelName = "Timepoint Overage Detail",
        .rows = SourceTable::Rows::Windows,
        .source = Source::AppCharts,
        .toldBy = {{"Window start time", "Timepoint"},
                   {"Carry forward add", "Carry forward burndown", "Cumulative carry forward"}},
        .columns = carryForwardColumns() + unused + appCommonColumns(),
    };
}

/// "Interactive" and "Background" do not tell it: a query of events may call its CU-milliseconds that too.
SourceTable cuDetail() {
    const ColumnNames columns{
        {"Base capacity units", Field::BaseCu},
        {"CU (s)", Field::UsedCuS},
        {"Interactive", Field::InteractiveCuS},
        {"Background", Field::BackgroundCuS},
        {"Interactive non billable", Field::InteractivePreviewCuS},
        {"Background non billable", Field::BackgroundPreviewCuS},
        {"Interactive delay %", Field::DelayLineFraction},
        {"Interactive rejection %", Field::InteractiveRejectionLineFraction},
        {"Background rejection %", Field::BackgroundRejectionLineFraction},
        {"Processed overage", Field::BilledCuS},
        {"Overage billing limit", Field::BillingLimitCuS},
    };
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Metrics app's table CU Detail"),
        .modelName = kCuDetailName,
        .rows = SourceTable::Rows::Windows,
        .toldBy = {{"Window start time", "Timepoint"},
                   {"CU (s)", "Interactive non billable", "Background non billable", "Interactive delay %",
                    "Interactive rejection %", "Background rejection %"}},
        .columns = columns + carryForwardColumns() + appCommonColumns(),
    };
}

SourceTable systemEvents() {
    const ColumnNames columns{
        {"Capacity state transition time", Field::TransitionTime},
        {"Capacity state", Field::State},
        {"Capacity state change reason", Field::Reason},
    };
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Metrics app's table System Events"),
        .rows = SourceTable::Rows::States,
        .toldBy = {{"Capacity state transition time", "Capacity state change reason"}},
        .columns = columns + appCommonColumns(),
    };
}

/// Unlike the app's export, its "Item" is an id.
SourceTable operationDetail(std::string_view modelName, SourceTable::Smoothing smoothing) {
    const ColumnNames names{{"Item", Field::ItemId}, {"Item name", Field::Item}};
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Metrics app's table of operations at a timepoint"),
        .modelName = modelName,
        .rows = SourceTable::Rows::Operations,
        .toldBy = {{"Start", "End", "Smoothing start", "Operation start time", "Operation end time"},
                   {"Total CU (s)", "Timepoint CU (s)"},
                   {"Workspace Id", "Capacity Id", "Item Id"}},
        .columns = names + appOperationColumns(),
        .smoothing = smoothing,
    };
}

} // namespace

ColumnNames appCommonColumns() {
    return {
        {"Capacity Id", Field::CapacityId}, {"Capacity name", Field::CapacityName},   {"SKU", Field::Sku},
        {"Capacity SKU", Field::Sku},       {"IsGrandTotalRowTotal", Field::IsTotal},
    };
}

ColumnNames appOperationColumns() {
    const ColumnNames columns{
        {"Workspace", Field::Workspace},
        {"Workspace name", Field::Workspace},
        {"Workspace Id", Field::WorkspaceId},
        {"Item Id", Field::ItemId},
        {"Item kind", Field::ItemKind},
        {"Operation", Field::OperationName},
        {"Operation name", Field::OperationName},
        {"Operation Id", Field::OperationId},
        {"User", Field::User},
        {"Status", Field::Status},
        {"Start", Field::OperationStart},
        {"Operation start time", Field::OperationStart},
        {"End", Field::OperationEnd},
        {"Operation end time", Field::OperationEnd},
        {"Duration (s)", Field::DurationS},
        {"Throttling (s)", Field::DelayS},
        {"Total CU (s)", Field::UsedCuS},
        {"Timepoint CU (s)", Field::PerTimepointCuS},
        {"Billing type", Field::BillingType},
        {"Smoothing start", Field::WindowStart},
        {"Smoothing end", Field::WindowEnd},
    };
    return columns + appCommonColumns();
}

std::span<const SourceTable> appModelTables() {
    using Smoothing = SourceTable::Smoothing;
    static const std::array tables{overageDetail(),
                                   cuDetail(),
                                   systemEvents(),
                                   operationDetail({}, Smoothing::ToldByRow),
                                   operationDetail("Timepoint Interactive Detail", Smoothing::Interactive),
                                   operationDetail("Timepoint Background Detail", Smoothing::Background)};
    return tables;
}

} // namespace headroom
