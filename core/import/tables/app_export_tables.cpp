#include "core/import/tables/source_table.h"

namespace headroom {
namespace {

ColumnNames throttlingAndOverageColumns() {
    return {
        {"Timepoint", Field::WindowStart},
        {"10 min Interactive %", Field::DelayLineFraction},
        {"60 min Interactive %", Field::InteractiveRejectionLineFraction},
        {"24 hours Background %", Field::BackgroundRejectionLineFraction},
        {"Add %", Field::AddFraction},
        {"Burndown %", Field::BurndownFraction},
        {"Cumulative %", Field::DebtFraction},
    };
}

SourceTable throttlingOrOverageChart() {
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Metrics app's throttling or overage chart"),
        .rows = SourceTable::Rows::Windows,
        .source = Source::AppCharts,
        .toldBy = {{"Timepoint"},
                   {"10 min Interactive %", "60 min Interactive %", "24 hours Background %", "Add %", "Burndown %",
                    "Cumulative %"}},
        .columns = throttlingAndOverageColumns() + appCommonColumns(),
    };
}

SourceTable utilizationChart() {
    const ColumnNames columns{
        {"100% in CU(s)", Field::BudgetCuS},
        {"Base capacity units", Field::BaseCu},
        {"Total CU(s)", Field::UsedCuS},
        {"Interactive CU(s)", Field::InteractiveCuS},
        {"Background CU(s)", Field::BackgroundCuS},
        {"Interactive non-billable CU(s)", Field::InteractivePreviewCuS},
        {"Background non-billable CU(s)", Field::BackgroundPreviewCuS},
        {"Total CU Usage %", Field::UsedFraction},
        {"Interactive %", Field::InteractiveFraction},
        {"Background %", Field::BackgroundFraction},
        {"Interactive non-billable %", Field::InteractivePreviewFraction},
        {"Background non-billable %", Field::BackgroundPreviewFraction},
        {"Capacity State Change From Previous Window", Field::EnteredState},
    };
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Metrics app's utilization chart"),
        .rows = SourceTable::Rows::Windows,
        .toldBy = {{"Timepoint"},
                   {"100% in CU(s)", "Total CU(s)", "Total CU Usage %", "Interactive CU(s)", "Background CU(s)",
                    "Interactive %", "Background %"}},
        .columns = columns + throttlingAndOverageColumns() + appCommonColumns(),
        .mayBePeaksOnly = true,
    };
}

SourceTable exportedSystemEvents() {
    const ColumnNames columns{
        {"Time", Field::TransitionTime},
        {"State", Field::State},
        {"State Change Reason", Field::Reason},
    };
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Metrics app's system events"),
        .rows = SourceTable::Rows::States,
        .toldBy = {{"State Change Reason"}, {"Time", "State"}},
        .columns = columns + appCommonColumns(),
    };
}

SourceTable exportedOperations() {
    const ColumnNames names{{"Item name", Field::Item}, {"Item", Field::Item}};
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the Metrics app's operations at a timepoint"),
        .rows = SourceTable::Rows::Operations,
        .toldBy = {{"Start", "End", "Smoothing start"}, {"Total CU (s)", "Timepoint CU (s)", "Smoothing end"}},
        .columns = names + appOperationColumns(),
    };
}

} // namespace

std::span<const SourceTable> appExportTables() {
    static const std::array tables{throttlingOrOverageChart(), utilizationChart(), exportedSystemEvents(),
                                   exportedOperations()};
    return tables;
}

} // namespace headroom
