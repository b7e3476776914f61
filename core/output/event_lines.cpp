#include "core/output/event_lines.h"

#include "core/model/format.h"
#include "core/output/json_text.h"

namespace headroom {
namespace {

/// Writes one JSON object, and leaves out what is unknown or empty.
class ObjectText {
public:
    explicit ObjectText(std::string& out) : out_(out) { out_ += '{'; }

    std::string& key(std::string_view name) {
        if (!first_)
            out_ += ',';
        first_ = false;
        return out_.append("\"").append(name).append("\":");
    }
    ObjectText& add(std::string_view name, std::string_view text) {
        if (!text.empty())
            appendJsonString(key(name), text);
        return *this;
    }
    ObjectText& add(std::string_view name, double number) {
        if (isKnown(number))
            appendNumber(key(name), number);
        return *this;
    }
    ObjectText& add(std::string_view name, Instant time) { return add(name, format::iso(time)); }
    void close() { out_ += '}'; }

private:
    std::string& out_;
    bool first_ = true;
};

template <class AddData>
void addEvent(std::string& out, const CapacityIdentity& capacity, std::string_view type, const std::string& id,
              Instant time, AddData addData) {
    ObjectText envelope(out);
    envelope.add("specversion", "1.0").add("source", "headroom").add("time", time).add("id", id);
    envelope.add("subject", "/capacities/" + capacity.id).add("dataschemaversion", "1.0").add("type", type);
    ObjectText data(envelope.key("data"));
    data.add("capacityId", capacity.id).add("capacityName", capacity.name).add("capacitySku", capacity.sku);
    if (capacity.simulated)
        data.key("headroomSimulated") += "true";
    addData(data);
    data.close();
    envelope.close();
    out += '\n';
}

/// Figures from elsewhere must not outrank a colleague's own events.
void addSource(ObjectText& data, Source source) {
    if (source == Source::Events)
        return;
    const bool isRecordedWhole = source != Source::Derived && source != Source::WorkloadRows;
    data.add("headroomSourceRank", std::to_underlying(isRecordedWhole ? source : Source::SeriesExport));
}

void addSummary(ObjectText& data, const WindowRecord& record) {
    const Window& window = record.window;
    addSource(data, window.source);
    data.add("windowStartTime", window.start).add("windowEndTime", window.start + kOneTimepoint);
    data.add("baseCapacityUnits", window.baseCu).add("capacityUnitMs", window.usedCuMs);
    data.add("interactiveDelayThresholdPercentage", window.linePct[kDelayLine]);
    data.add("interactiveRejectionThresholdPercentage", window.linePct[kInteractiveRejectionLine]);
    data.add("backgroundRejectionThresholdPercentage", window.linePct[kBackgroundRejectionLine]);
    data.add("overageTotalCapacityUnitMs", window.debtCuMs).add("overageAddCapacityUnitMs", window.addCuMs);
    data.add("overageBurndownCapacityUnitMs", window.burndownCuMs);
    data.add("utilizationBackground", window.backgroundCuMs).add("utilizationInteractive", window.interactiveCuMs);
    data.add("utilizationBackgroundPreview", window.backgroundPreviewCuMs);
    data.add("utilizationInteractivePreview", window.interactivePreviewCuMs);
    data.key("capacityUnitUtilizationBreakdown") += breakdownJson(record.breakdown);
    data.add("processedOverageCapacityUnitsMs", window.billedCuMs);
    data.add("overageBillingLimitCapacityUnitsMs", window.billingLimitCuMs);
}

void addActivity(ObjectText& data, const Activity& activity) {
    data.add("workspaceId", activity.workspaceId).add("workspaceName", activity.workspace);
    data.add("itemId", activity.itemId).add("itemName", activity.item).add("itemKind", activity.itemKind);
    data.add("workloadKind", activity.workload).add("operationName", activity.operationName);
    data.add("workspaceDomain", activity.domain).add("workspaceParentDomain", activity.parentDomain);
}

std::string_view releaseTypeOf(const Activity& activity) {
    return isBillable(activity.kind) ? "Public" : "Preview";
}

void addOperation(ObjectText& data, const Operation& operation) {
    const Activity& activity = operation.activity;
    addSource(data, operation.source);
    addActivity(data, activity);
    data.add("capacityUnitMs", operation.costCuMs);
    data.add("durationMs", operation.durationMs).add("throttlingDelayMs", operation.delayMs);
    data.add("operationId", operation.operationId).add("status", operation.status);
    if (operation.startedAt)
        data.add("operationStartTime", *operation.startedAt);
    data.add("releaseType", releaseTypeOf(activity));
    data.add("utilizationType", isInteractive(activity.kind) ? "Interactive" : "Background");
    data.add("windowStartTime", operation.smoothing.start).add("windowEndTime", operation.smoothing.end);
    data.add("identityValue", operation.user).add("activationId", operation.activationId);
    if (operation.onDemandCategory)
        data.add("billingMode", "OnDemand").add("billingCategory", *operation.onDemandCategory);
}

} // namespace

std::string breakdownJson(const Breakdown& breakdown) {
    std::string out = "[";
    breakdown.forEach([&](const Breakdown::Entry& entry) {
        if (out.size() > 1)
            out += ',';
        ObjectText workload(out);
        workload.add("WorkloadKind", entry.code);
        for (const bool billable : {true, false}) {
            const double interactiveCuMs = entry.usage[usageKind(true, billable)];
            const double backgroundCuMs = entry.usage[usageKind(false, billable)];
            if (interactiveCuMs + backgroundCuMs > 0)
                ObjectText(workload.key(billable ? "Utilization" : "UtilizationPreview"))
                    .add("Interactive", interactiveCuMs > 0 ? interactiveCuMs : kUnknown)
                    .add("Background", backgroundCuMs > 0 ? backgroundCuMs : kUnknown)
                    .close();
        }
        workload.close();
    });
    return out + ']';
}

std::string eventLines(const CapacityEvents& events) {
    std::string out;
    const CapacityIdentity& capacity = events.capacity;
    const auto idAt = [&](const std::string& what, Instant time) {
        return capacity.id + '-' + what + '-' + std::to_string(epochMs(time));
    };
    for (const WindowRecord& record : events.windows) {
        const Instant end = record.window.start + kOneTimepoint;
        addEvent(out, capacity, kSummaryEventType, idAt("summary", end), end,
                 [&](ObjectText& data) { addSummary(data, record); });
    }
    for (const StateChange& change : events.states) {
        addEvent(out, capacity, kStateEventType, idAt(change.reason, change.at), change.at, [&](ObjectText& data) {
            data.add("transitionTime", change.at).add("capacityState", change.state);
            data.add("stateChangeReason", change.reason);
        });
    }
    for (const Operation& operation : events.operations) {
        addEvent(out, capacity, kOperationEventType, operation.eventId, operation.smoothing.start,
                 [&](ObjectText& data) { addOperation(data, operation); });
    }
    return out;
}

std::string totalLine(const CapacityIdentity& capacity, const DailyTotal& total) {
    const Timepoint start = rangeOfTotals(total.date, false, total.utcOffset).start;
    std::string out;
    addEvent(out, capacity, kTotalEventType, {}, start, [&](ObjectText& data) {
        data.add("windowStartTime", start)
            .add("headroomUtcOffsetMinutes", static_cast<double>(total.utcOffset.count()));
        addActivity(data, total.activity);
        if (total.hasBillingType)
            data.add("releaseType", releaseTypeOf(total.activity));
        data.add("identityValue", total.user).add("capacityUnitMs", total.costCuMs);
        data.add("durationMs", total.durationMs).add("throttlingDelayMs", total.delayMs);
        data.add("headroomOperations", total.operations);
    });
    return out;
}

std::string namesLine(const Consumer& item) {
    std::string out;
    ObjectText envelope(out);
    ObjectText data(envelope.add("type", kNamesEventType).key("data"));
    data.add("workspaceId", item.workspaceId).add("workspaceName", item.workspace);
    data.add("itemId", item.id).add("itemName", item.name).add("itemKind", item.kind).close();
    envelope.close();
    return out + '\n';
}

std::string noteLine(const CapacityIdentity& capacity, const Note& note) {
    std::string out;
    addEvent(out, capacity, kNoteEventType, {}, note.at, [&](ObjectText& data) {
        data.add("windowStartTime", note.at).add("headroomNote", note.text.toStdString());
        if (note.to)
            data.add("windowEndTime", *note.to);
    });
    return out;
}

} // namespace headroom
