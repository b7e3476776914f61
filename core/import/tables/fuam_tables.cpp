#include "core/import/tables/source_table.h"

namespace headroom {
namespace {

SourceTable fuamTimepoints() {
    const ColumnNames columns{
        {"CapacityId", Field::CapacityId},
        {"TimePoint", Field::WindowStart},
        {"SKUCUByTimePoint", Field::BudgetCuS},
        {"TotalCUs", Field::UsedCuS},
        {"TotalCUUsagePercentage", Field::UsedFraction},
        {"InteractivePercentage", Field::InteractiveFraction},
        {"BackgroundPercentage", Field::BackgroundFraction},
        {"InteractiveNonBillablePercentage", Field::InteractivePreviewFraction},
        {"BackgroundNonBillablePercentage", Field::BackgroundPreviewFraction},
        {"InteractiveDelayPercentage", Field::DelayLineFraction},
        {"InteractiveRejectionPercentage", Field::InteractiveRejectionLineFraction},
        {"BackgroundRejectionPercentage", Field::BackgroundRejectionLineFraction},
        {"CarryOverAddedPercentage", Field::AddFraction},
        {"CarryOverBurndownPercentage", Field::BurndownFraction},
        {"CarryOverCumulativePercentage", Field::DebtFraction},
    };
    return {
        .title = QT_TRANSLATE_NOOP("Text", "FUAM's table of timepoints"),
        .rows = SourceTable::Rows::Windows,
        .source = Source::Fuam,
        .toldBy = {{"TimePoint"},
                   {"CapacityId", "SKUCUByTimePoint", "TotalCUUsagePercentage", "InteractivePercentage",
                    "BackgroundPercentage"}},
        .columns = columns + appCommonColumns(),
    };
}

SourceTable fuamQuery() {
    const ColumnNames columns{
        {"Timepoint", Field::WindowStart},
        {"SKU_CU_TP", Field::BudgetCuS},
        {"C_CU_U_S", Field::UsedCuS},
        {"T_CU_U_P", Field::UsedFraction},
        {"I_P", Field::InteractiveFraction},
        {"B_P", Field::BackgroundFraction},
        {"I_NB_P", Field::InteractivePreviewFraction},
        {"B_NB_P", Field::BackgroundPreviewFraction},
        {"I_Del_P", Field::DelayLineFraction},
        {"I_Rej_P", Field::InteractiveRejectionLineFraction},
        {"B_Rej_P", Field::BackgroundRejectionLineFraction},
        {"CO_A_P", Field::AddFraction},
        {"CO_BD_P", Field::BurndownFraction},
        {"CO_C_P", Field::DebtFraction},
    };
    return {
        .title = QT_TRANSLATE_NOOP("Text", "the result of FUAM's query for timepoints"),
        .rows = SourceTable::Rows::Windows,
        .source = Source::Fuam,
        .toldBy = {{"Timepoint"}, {"SKU_CU_TP", "C_CU_U_S", "T_CU_U_P", "I_P", "B_P"}},
        .columns = columns + appCommonColumns(),
    };
}

} // namespace

std::span<const SourceTable> fuamTables() {
    static const std::array tables{fuamTimepoints(), fuamQuery()};
    return tables;
}

} // namespace headroom
