#include "core/import/fields.h"

#include "core/model/text.h"

#include <array>
#include <unordered_map>

namespace headroom {
namespace {

struct FieldName {
    std::string_view name;
    Field field;
};

// The one table of names, for every container. A new spelling is a new line.
constexpr auto kFieldNames = std::to_array<FieldName>({
    // Events, and the eventhouse tables made from them
    {"id", Field::EventId},
    {"type", Field::EventType},
    {"subject", Field::Subject},
    {"data", Field::Data},
    {"event", Field::Data},
    {"capacityId", Field::CapacityId},
    {"capacityName", Field::CapacityName},
    {"capacitySku", Field::Sku},
    {"headroomSimulated", Field::Simulated},
    {"windowStartTime", Field::WindowStart},
    {"windowEndTime", Field::WindowEnd},
    {"baseCapacityUnits", Field::BaseCu},
    {"timepointCapacityUnits", Field::BudgetCuS},
    {"capacityUnitMs", Field::UsedCuMs},
    {"capacityUnitSecond", Field::UsedCuS},
    {"utilizationInteractive", Field::InteractiveCuMs},
    {"utilizationBackground", Field::BackgroundCuMs},
    {"utilizationInteractivePreview", Field::InteractivePreviewCuMs},
    {"utilizationBackgroundPreview", Field::BackgroundPreviewCuMs},
    {"interactiveDelayThresholdPercentage", Field::DelayLinePct},
    {"interactiveRejectionThresholdPercentage", Field::InteractiveRejectionLinePct},
    {"backgroundRejectionThresholdPercentage", Field::BackgroundRejectionLinePct},
    {"overageAddCapacityUnitMs", Field::AddCuMs},
    {"overageBurndownCapacityUnitMs", Field::BurndownCuMs},
    {"overageTotalCapacityUnitMs", Field::DebtCuMs},
    {"processedOverageCapacityUnitsMs", Field::BilledCuMs},
    {"processedOverageCapacityUnitMs", Field::BilledCuMs},
    {"overageBillingLimitCapacityUnitsMs", Field::BillingLimitCuMs},
    {"overageBillingLimitCapacityUnitMs", Field::BillingLimitCuMs},
    {"capacityUnitUtilizationBreakdown", Field::Breakdown},
    {"capacityUnitUtilisationBreakdown", Field::Breakdown},
    // Inside a breakdown, and the workload table
    {"workloadKind", Field::Workload},
    {"Utilization", Field::BillableUsage},
    {"UtilizationPreview", Field::PreviewUsage},
    {"Interactive", Field::InteractiveCuMs},
    {"Background", Field::BackgroundCuMs},
    {"interactiveCU", Field::InteractiveCuMs},
    {"backgroundCU", Field::BackgroundCuMs},
    {"interactivePreviewCU", Field::InteractivePreviewCuMs},
    {"backgroundPreviewCU", Field::BackgroundPreviewCuMs},
    // State events
    {"transitionTime", Field::TransitionTime},
    {"capacityState", Field::State},
    {"stateChangeReason", Field::Reason},
    // Operation events
    {"workspaceId", Field::WorkspaceId},
    {"workspaceName", Field::Workspace},
    {"itemId", Field::ItemId},
    {"itemName", Field::Item},
    {"itemKind", Field::ItemKind},
    {"operationId", Field::OperationId},
    {"operationName", Field::OperationName},
    {"operationStartTime", Field::OperationStart},
    {"durationMs", Field::DurationMs},
    {"throttlingDelayMs", Field::DelayMs},
    {"status", Field::Status},
    {"identityValue", Field::User},
    {"utilizationType", Field::UtilizationType},
    {"releaseType", Field::ReleaseType},
    {"billingMode", Field::BillingMode},
    {"billingCategory", Field::BillingCategory},
    {"workloadAutoscaleCapacityUnitsLimit", Field::AutoscaleLimitCu},
    {"workspaceDomain", Field::Domain},
    {"workspaceParentDomain", Field::ParentDomain},
    {"activationId", Field::ActivationId},
    // FUAM
    {"Timepoint", Field::AppTimepoint},
    {"SKUCUByTimePoint", Field::FuamBudgetCuS},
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
    // The Metrics app's charts. "Total CU(s)" is FUAM's "TotalCUs" once the brackets are gone.
    {"100% in CU(s)", Field::BudgetCuS},
    {"Interactive CU(s)", Field::InteractiveCuS},
    {"Background CU(s)", Field::BackgroundCuS},
    {"Interactive non-billable CU(s)", Field::InteractivePreviewCuS},
    {"Background non-billable CU(s)", Field::BackgroundPreviewCuS},
    {"Total CU Usage %", Field::UsedFraction},
    {"Interactive %", Field::InteractiveFraction},
    {"Background %", Field::BackgroundFraction},
    {"Interactive non-billable %", Field::InteractivePreviewFraction},
    {"Background non-billable %", Field::BackgroundPreviewFraction},
    {"10 min Interactive %", Field::DelayLineFraction},
    {"60 min Interactive %", Field::InteractiveRejectionLineFraction},
    {"24 hours Background %", Field::BackgroundRejectionLineFraction},
    {"Add %", Field::AddFraction},
    {"Burndown %", Field::BurndownFraction},
    {"Cumulative %", Field::DebtFraction},
    // The Metrics app's operation tables
    {"Workspace", Field::Workspace},
    {"Item", Field::Item},
    {"Operation", Field::OperationName},
    {"Start", Field::AppStart},
    {"End", Field::AppEnd},
    {"User", Field::User},
    {"Duration (s)", Field::DurationS},
    {"Throttling (s)", Field::DelayS},
    {"Billing type", Field::BillingType},
    {"Smoothing start", Field::AppSmoothingStart},
    {"Smoothing end", Field::AppSmoothingEnd},
});

std::string normalized(std::string_view name) {
    if (const std::size_t bracket = name.find('['); bracket != std::string_view::npos && name.ends_with(']'))
        name.remove_prefix(bracket);
    std::string kept;
    for (const char c : name) {
        if (const char lower = asciiLower(c); (lower >= 'a' && lower <= 'z') || isDigit(c) || c == '%')
            kept += lower;
    }
    return kept;
}

} // namespace

Field fieldNamed(std::string_view name) {
    static const auto byName = [] {
        std::unordered_map<std::string, Field> all;
        for (const FieldName& entry : kFieldNames)
            all.emplace(normalized(entry.name), entry.field);
        return all;
    }();
    const auto found = byName.find(normalized(trimmed(name)));
    return found == byName.end() ? Field::Ignored : found->second;
}

QString nameOf(Field field) {
    const auto* entry = std::ranges::find(kFieldNames, field, &FieldName::field);
    return entry == kFieldNames.end() ? QString() : qstr(entry->name);
}

} // namespace headroom
