#include "core/import/operation_decoder.h"

#include "core/import/missing_values.h"
#include "core/model/on_demand.h"

namespace headroom {
namespace {

/// A span between two rounded times may come out one timepoint too long.
constexpr Timepoints kLongestInteractiveSmoothing = kLongestInteractiveSpan + kOneTimepoint;
constexpr double kLongestPlausibleDurationMs = Milliseconds(std::chrono::days(365)).count();

TimeRange smoothingBetween(const FieldReader& in, Instant start, Instant end) {
    if (end < start || end - start > kTimepointsPerDay + kOneTimepoint)
        in.reject(Field::WindowEnd, Text::tr("is not within 24 hours after the start of the smoothing"));
    const Timepoints span = std::chrono::round<Timepoints>(end - start);
    return {timepointOf(start), timepointOf(start) + std::clamp(span, kOneTimepoint, kTimepointsPerDay)};
}

/// Whether an export with two to six decimals would write `exact` as `written`.
bool isRoundingOf(double written, double exact) {
    constexpr double kFloatingPointNoise = 1e-6;
    for (const double scale : {1e2, 1e3, 1e4, 1e5, 1e6}) {
        if (std::abs(std::round(exact * scale) - written * scale) < kFloatingPointNoise)
            return true;
    }
    return false;
}

/// The total over the part of one timepoint. The part is rounded, even to 0, so the usual lengths are tried first.
Timepoints smoothingLengthOf(const FieldReader& in, double totalCuS) {
    if (in.table().smoothing == SourceTable::Smoothing::Background && !in.record().has(Field::PerTimepointCuS))
        return kTimepointsPerDay;
    const double partCuS = in.amount(Field::PerTimepointCuS);
    if (!isKnown(partCuS))
        in.rejectMissing({Field::PerTimepointCuS});
    if (in.table().smoothing != SourceTable::Smoothing::Interactive &&
        isRoundingOf(partCuS, totalCuS / kTimepointsPerDay.count()))
        return kTimepointsPerDay;
    if (isRoundingOf(partCuS, totalCuS / kShortestInteractiveSpan.count()))
        return kShortestInteractiveSpan;
    const double timepoints = std::clamp<double>(totalCuS / partCuS, 1, kTimepointsPerDay.count());
    return Timepoints(std::lround(timepoints));
}

/// The app's default columns leave the smoothing out. It begins when the operation ends.
TimeRange smoothingFromEnd(const FieldReader& in, const Operation& operation) {
    std::optional<Instant> end = in.time(Field::OperationEnd);
    if (!end && operation.startedAt && operation.durationMs < kLongestPlausibleDurationMs)
        end = *operation.startedAt + Milliseconds(std::llround(operation.durationMs));
    if (!end || !isPlausible(*end))
        in.rejectMissing({Field::OperationEnd});
    const Timepoint start = timepointOf(*end);
    return {start, start + smoothingLengthOf(in, toCuS(operation.costCuMs))};
}

TimeRange readSmoothing(const FieldReader& in, const Operation& operation) {
    const auto start = in.time(Field::WindowStart);
    const auto end = in.time(Field::WindowEnd);
    if (start && end)
        return smoothingBetween(in, *start, *end);
    // A rejected operation costs nothing, and may have no span.
    if (!start && operation.costCuMs == 0 && operation.startedAt)
        return TimeRange::of(timepointOf(*operation.startedAt));
    if (in.table().rows == SourceTable::Rows::Events)
        in.rejectMissing({start ? Field::WindowEnd : Field::WindowStart});
    if (!start)
        return smoothingFromEnd(in, operation);
    return {timepointOf(*start), timepointOf(*start) + smoothingLengthOf(in, toCuS(operation.costCuMs))};
}

double readDurationMs(const FieldReader& in, std::optional<Instant> startedAt) {
    const double durationMs = knownOr(in.amount(Field::DurationMs), in.amount(Field::DurationS) * kMsPerSecond);
    if (isKnown(durationMs) || !startedAt)
        return durationMs;
    const auto end = in.time(Field::OperationEnd);
    return end && *end >= *startedAt ? static_cast<double>((*end - *startedAt).count()) : kUnknown;
}

/// Nearly every row has the SKU of the last.
double sizeCuOfSku(std::string_view sku) {
    thread_local std::string lastSku;
    thread_local double lastSizeCu = kUnknown;
    if (sku != lastSku) {
        lastSku = sku;
        lastSizeCu = capacityUnitsOf(qstr(sku)).value_or(kUnknown);
    }
    return lastSizeCu;
}

bool isInteractiveOperation(const Record& record, TimeRange smoothing) {
    if (record.table().smoothing != SourceTable::Smoothing::ToldByRow)
        return record.table().smoothing == SourceTable::Smoothing::Interactive;
    const std::string_view type = record.text(Field::UtilizationType);
    if (type.empty() || meansBlank(type))
        return smoothing.length() <= kLongestInteractiveSmoothing;
    return containsIgnoringCase(type, "interactive");
}

/// Schema 1.1 has no billing mode. There, only Spark is billed on demand, and shows it by its autoscale limit.
std::optional<std::string> onDemandCategoryOf(const FieldReader& in, bool interactive) {
    const std::string_view mode = in.record().text(Field::BillingMode);
    if (containsIgnoringCase(mode, "demand")) {
        const std::string category(in.code(Field::BillingCategory));
        const std::optional<OnDemandOffer> offer = onDemandOfferFor(in.record().text(Field::Workload));
        return category.empty() && offer ? std::string(offer->category) : category;
    }
    const bool hasMode = !mode.empty() && !meansBlank(mode);
    if (!hasMode && !interactive && in.number(Field::AutoscaleLimitCu) > 0)
        return "Spark";
    return std::nullopt;
}

} // namespace

bool isBillableRow(const Record& record) {
    const std::string_view type = record.text(Field::BillingType);
    const bool isNonBillable = containsIgnoringCase(type, "non") && !meansBlank(type);
    return !isNonBillable && !containsIgnoringCase(record.text(Field::ReleaseType), "preview");
}

void readActivity(const FieldReader& in, Activity& activity) {
    in.readId(Field::WorkspaceId, activity.workspaceId);
    activity.workspace = in.name(Field::Workspace, Field::WorkspaceId);
    in.readId(Field::ItemId, activity.itemId);
    activity.item = in.name(Field::Item, Field::ItemId);
    activity.itemKind = in.code(Field::ItemKind);
    activity.operationName = in.code(Field::OperationName);
    activity.workload = in.code(Field::Workload);
    activity.domain = in.name(Field::Domain, Field::DomainId);
    activity.parentDomain = in.name(Field::ParentDomain, Field::ParentDomainId);
}

void decodeOperation(const FieldReader& in, Operation& operation) {
    const Record& fields = in.record();
    readActivity(in, operation.activity);
    in.readId(Field::EventId, operation.eventId);
    operation.source = in.table().source;
    operation.operationId = in.code(Field::OperationId);
    operation.user = in.code(Field::User);
    operation.status = in.code(Field::Status);
    operation.startedAt = in.time(Field::OperationStart);
    operation.baseCu = sizeCuOfSku(fields.text(Field::Sku));
    in.readId(Field::ActivationId, operation.activationId);
    operation.durationMs = readDurationMs(in, operation.startedAt);
    operation.delayMs = knownOr(in.amount(Field::DelayMs), in.amount(Field::DelayS) * kMsPerSecond);
    operation.costCuMs = knownOr(in.amount(Field::UsedCuMs), toCuMs(in.amount(Field::UsedCuS)));
    if (!isKnown(operation.costCuMs))
        in.rejectMissing({Field::UsedCuMs, Field::UsedCuS});
    operation.smoothing = readSmoothing(in, operation);

    const bool interactive = isInteractiveOperation(fields, operation.smoothing);
    operation.activity.kind = usageKind(interactive, isBillableRow(fields));
    operation.onDemandCategory = onDemandCategoryOf(in, interactive);
}

} // namespace headroom
