#include "core/import/tables/source_table.h"

namespace headroom {
namespace {

ColumnNames eventColumns() {
    return {
        {"id", Field::EventId},
        {"type", Field::EventType},
        {"time", Field::EventTime},
        {"subject", Field::Subject},
        {"data", Field::Data},
        {"event", Field::Data},
        {"capacityId", Field::CapacityId},
        {"capacityName", Field::CapacityName},
        {"capacitySku", Field::Sku},
        {"capacityRegion", Field::Region},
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
        // The workload table, whose amounts are CU-milliseconds too
        {"workloadKind", Field::Workload},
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
        {"workspaceDomainId", Field::DomainId},
        {"workspaceParentDomainId", Field::ParentDomainId},
        {"activationId", Field::ActivationId},
        // OnDemandSummary events
        {"cumulative24HourProcessedCapacityUnitMs", Field::OnDemandUsedCuMs},
        {"billingCategoryLimitCapacityUnitMs", Field::OnDemandLimitCuMs},
        // What Headroom adds in a file that it hands over
        {"headroomSourceRank", Field::SourceRank},
        {"headroomUtcOffsetMinutes", Field::UtcOffsetMinutes},
        {"headroomOperations", Field::OperationCount},
        {"headroomNote", Field::NoteText},
        // As queries often shorten them
        {"workspace", Field::Workspace},
        {"item", Field::Item},
        {"operation", Field::OperationName},
        {"user", Field::User},
    };
}

} // namespace

const SourceTable& eventsTable() {
    static const SourceTable table{
        .title = QT_TRANSLATE_NOOP("Text", "Fabric capacity events"),
        .rows = SourceTable::Rows::Events,
        .source = Source::Events,
        .clock = SourceTable::Clock::Utc,
        .toldBy = {{"data", "event", "capacityId", "capacityUnitSecond", "windowStartTime", "windowEndTime",
                    "operationStartTime"}},
        .columns = eventColumns(),
    };
    return table;
}

} // namespace headroom
