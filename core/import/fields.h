#pragma once

#include <cstddef>
#include <cstdint>

namespace headroom {

/// Everything that a column or JSON key can mean, with its unit. Which name means what is up to each SourceTable.
/// Numbers and times are kept together, since their spelling is surveyed.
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
    Region,
    Simulated,
    Breakdown,
    Workload,
    BillableUsage,
    PreviewUsage,
    State,
    Reason,
    /// On a window's row: the state that the capacity entered in that window, if it changed.
    EnteredState,
    /// Whether the row is the total that a query added.
    IsTotal,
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
    DomainId,
    ParentDomain,
    ParentDomainId,
    ActivationId,
    BillingType,
    NoteText,

    // By the table's clock. An operation's window is the span that it is smoothed over.
    WindowStart,
    WindowEnd,
    TransitionTime,
    /// When an event was sent.
    EventTime,
    OperationStart,
    OperationEnd,
    /// Of daily totals.
    Date,
    HourOfDate,

    BaseCu,
    BudgetCuS,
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
    UsedPct,
    InteractivePct,
    BackgroundPct,
    DelayLinePct,
    InteractiveRejectionLinePct,
    BackgroundRejectionLinePct,
    AddCuMs,
    BurndownCuMs,
    DebtCuMs,
    BilledCuMs,
    BillingLimitCuMs,
    AddCuS,
    BurndownCuS,
    DebtCuS,
    BilledCuS,
    BillingLimitCuS,
    /// The part of an operation's cost that falls in each window of its smoothing.
    PerTimepointCuS,
    AutoscaleLimitCu,
    /// Of an on-demand category, in 24 hours.
    OnDemandUsedCuMs,
    OnDemandLimitCuMs,
    DurationMs,
    DelayMs,
    DurationS,
    DelayS,
    DelayMinutes,
    OperationCount,
    SourceRank,
    UtcOffsetMinutes,
    /// A date as the number 20260317.
    DateKey,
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
constexpr bool isNumber(Field field) {
    return field >= Field::BaseCu;
}
constexpr bool isPercent(Field field) {
    return field >= Field::UsedPct && field <= Field::BackgroundRejectionLinePct;
}
constexpr bool isFraction(Field field) {
    return field >= Field::UsedFraction;
}

} // namespace headroom
