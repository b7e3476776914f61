#include "core/import/operation_decoder.h"

namespace headroom {
namespace {

/// Fabric smooths interactive work over at most 64 minutes, and background work over a day.
constexpr Timepoints kLongestInteractiveSmoothing{129};

TimeRange readSmoothing(const FieldReader& in, Field startField, Field endField, const Operation& operation) {
    const auto start = in.time(startField);
    const auto end = in.time(endField);
    // A refused operation costs nothing, and may have no span.
    if (!start && operation.costCuMs == 0 && operation.startedAt)
        return TimeRange::of(timepointOf(*operation.startedAt));
    if (!start || !end)
        FieldReader::rejectMissing(start ? endField : startField);
    if (*end < *start || *end - *start > 24h + 30s)
        in.reject(endField, Text::tr("is not within 24 hours after the start of the smoothing"));
    const Timepoints span = std::chrono::round<Timepoints>(*end - *start);
    return {timepointOf(*start), timepointOf(*start) + std::clamp(span, kOneTimepoint, kTimepointsPerDay)};
}

/// Schema 1.1 has no billing mode. There, only Spark is billed on demand, and shows it by its autoscale limit.
std::optional<std::string> onDemandCategoryOf(const FieldReader& in, bool interactive) {
    const std::string_view mode = in.record().text(Field::BillingMode);
    if (containsIgnoringCase(mode, "demand"))
        return in.text(Field::BillingCategory);
    const bool hasMode = !mode.empty() && !meansBlank(mode);
    if (!hasMode && !interactive && in.number(Field::AutoscaleLimitCu) > 0)
        return "Spark";
    return std::nullopt;
}

} // namespace

Operation decodeOperation(const FieldReader& in) {
    const Record& fields = in.record();
    const bool fromApp = isFromApp(fields);
    Operation operation;
    operation.source = fromApp ? Source::MetricsApp : Source::Events;
    operation.operationId = in.text(Field::OperationId);
    operation.user = in.text(Field::User);
    operation.baseCu = capacityUnitsOf(qstr(fields.text(Field::Sku))).value_or(kUnknown);
    operation.status = in.text(Field::Status);
    operation.startedAt = in.time(fromApp ? Field::AppStart : Field::OperationStart);
    operation.durationMs = knownOr(in.amount(Field::DurationMs), in.amount(Field::DurationS) * kMsPerSecond);
    if (const auto end = in.time(Field::AppEnd); end && operation.startedAt && !isKnown(operation.durationMs))
        operation.durationMs = static_cast<double>((*end - *operation.startedAt).count());
    operation.delayMs = knownOr(in.amount(Field::DelayMs), in.amount(Field::DelayS) * kMsPerSecond);
    operation.costCuMs = knownOr(in.amount(Field::UsedCuMs), toCuMs(in.amount(Field::UsedCuS)));
    if (!isKnown(operation.costCuMs))
        FieldReader::rejectMissing(fromApp ? Field::UsedCuS : Field::UsedCuMs);
    operation.smoothing = fromApp ? readSmoothing(in, Field::AppSmoothingStart, Field::AppSmoothingEnd, operation)
                                  : readSmoothing(in, Field::WindowStart, Field::WindowEnd, operation);

    const bool interactive = fields.has(Field::UtilizationType)
                                 ? containsIgnoringCase(fields.text(Field::UtilizationType), "interactive")
                                 : operation.smoothing.length() <= kLongestInteractiveSmoothing;
    const bool billable = !containsIgnoringCase(fields.text(Field::ReleaseType), "preview") &&
                          !containsIgnoringCase(fields.text(Field::BillingType), "non");
    operation.activity = {asciiLowered(in.text(Field::WorkspaceId)),
                          in.text(Field::Workspace),
                          asciiLowered(in.text(Field::ItemId)),
                          in.text(Field::Item),
                          in.text(Field::ItemKind),
                          in.text(Field::OperationName),
                          in.text(Field::Workload),
                          usageKind(interactive, billable),
                          in.text(Field::Domain),
                          in.text(Field::ParentDomain)};
    operation.activationId = asciiLowered(in.text(Field::ActivationId));
    operation.onDemandCategory = onDemandCategoryOf(in, interactive);
    operation.eventId = asciiLowered(in.text(Field::EventId));
    return operation;
}

} // namespace headroom
