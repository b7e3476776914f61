#pragma once

#include <QString>

#include <cstdint>
#include <string_view>

namespace headroom {

/// Everything that a column or JSON key can mean. Numbers and times are kept together, since their spelling is
/// surveyed.
enum class Field : std::uint8_t {
    Ignored,

    EventId,
    EventType,
    Subject,
    /// JSON that holds more fields: an envelope's data, or a whole event.
    Data,
    CapacityId,
    CapacityName,
    Sku,
    Simulated,
    Breakdown,
    Workload,
    BillableUsage,
    PreviewUsage,
    State,
    Reason,
    WorkspaceId,
    Workspace,
    ItemId,
    Item,
    ItemKind,
    OperationId,
    OperationName,
    Status,
    User,
    UtilizationType,
    ReleaseType,
    BillingMode,
    BillingCategory,
    Domain,
    ParentDomain,
    ActivationId,
    BillingType,

    // In UTC.
    WindowStart,
    WindowEnd,
    TransitionTime,
    OperationStart,
    // In the Metrics app's own offset.
    AppTimepoint,
    AppStart,
    AppEnd,
    AppSmoothingStart,
    AppSmoothingEnd,

    BaseCu,
    BudgetCuS,
    FuamBudgetCuS,
    UsedCuMs,
    UsedCuS,
    InteractiveCuMs,
    BackgroundCuMs,
    InteractivePreviewCuMs,
    BackgroundPreviewCuMs,
    InteractiveCuS,
    BackgroundCuS,
    InteractivePreviewCuS,
    BackgroundPreviewCuS,
    DelayLinePct,
    InteractiveRejectionLinePct,
    BackgroundRejectionLinePct,
    AddCuMs,
    BurndownCuMs,
    DebtCuMs,
    BilledCuMs,
    BillingLimitCuMs,
    AutoscaleLimitCu,
    DurationMs,
    DelayMs,
    DurationS,
    DelayS,
    // A fraction is 1 for 100%, unless it is written with a percent sign.
    UsedFraction,
    InteractiveFraction,
    BackgroundFraction,
    InteractivePreviewFraction,
    BackgroundPreviewFraction,
    DelayLineFraction,
    InteractiveRejectionLineFraction,
    BackgroundRejectionLineFraction,
    AddFraction,
    BurndownFraction,
    DebtFraction,
};
inline constexpr std::size_t kFieldCount = static_cast<std::size_t>(Field::DebtFraction) + 1;

constexpr bool isTime(Field field) {
    return field >= Field::WindowStart && field < Field::BaseCu;
}
constexpr bool isAppTime(Field field) {
    return field >= Field::AppTimepoint && field < Field::BaseCu;
}
constexpr bool isNumber(Field field) {
    return field >= Field::BaseCu;
}
constexpr bool isFraction(Field field) {
    return field >= Field::UsedFraction;
}

/// Matches without regard to case, spaces, underscores or punctuation, or a table's name in `Table[Column]`.
Field fieldNamed(std::string_view name);
/// The first of a field's names, for messages.
QString nameOf(Field field);

} // namespace headroom
