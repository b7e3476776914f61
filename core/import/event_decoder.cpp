#include "core/import/event_decoder.h"

#include "core/import/operation_decoder.h"
#include "core/import/window_decoder.h"

namespace headroom {
namespace {

enum class EventKind : std::uint8_t { Window, State, Operation, Other };

EventKind kindOf(const Record& record) {
    const std::string_view type = record.text(Field::EventType);
    const std::string_view name = type.substr(type.rfind('.') + 1);
    if (equalsIgnoringCase(name, "Summary"))
        return EventKind::Window;
    if (equalsIgnoringCase(name, "State"))
        return EventKind::State;
    if (equalsIgnoringCase(name, "Operation"))
        return EventKind::Operation;
    if (name.size() < type.size())
        return EventKind::Other;

    // A flat row may have lost its type.
    if (record.has(Field::TransitionTime) || record.has(Field::State))
        return EventKind::State;
    if (record.has(Field::OperationName) || record.has(Field::UtilizationType) || record.has(Field::Item))
        return EventKind::Operation;
    if (record.names(Field::WindowStart) || record.names(Field::AppTimepoint) || record.names(Field::UsedCuMs))
        return EventKind::Window;
    if (record.names(Field::TransitionTime))
        return EventKind::State;
    if (!type.empty())
        return EventKind::Other;
    throw BadRow(Text::tr("the row has no event type, windowStartTime, transitionTime or Timepoint"));
}

StateChange decodeState(const FieldReader& in) {
    const auto at = in.time(Field::TransitionTime);
    if (!at || !in.record().has(Field::State))
        FieldReader::rejectMissing(at ? Field::State : Field::TransitionTime);
    return {*at, in.text(Field::State), in.text(Field::Reason)};
}

} // namespace

CapacityEvents& EventDecoder::eventsOfCapacity(const FieldReader& in) {
    const Record& record = in.record();
    if (record.has(Field::CapacityId) && record.text(Field::CapacityId) == lastWrittenId_)
        return events_[lastPlace_];
    std::string writtenId = in.text(record.has(Field::CapacityId) ? Field::CapacityId : Field::Subject);
    CapacityIdentity identity{capacityIdOf(record)};
    if (identity.id.empty()) {
        if (record.names(Field::CapacityId) || (!isFromApp(record) && !conventions_.capacity))
            FieldReader::rejectMissing(Field::CapacityId);
        if (!conventions_.capacity)
            throw Unsettled();
        identity = *conventions_.capacity;
    }
    const auto [place, isNew] = places_.try_emplace(identity.id, events_.size());
    if (isNew)
        events_.emplace_back().capacity = std::move(identity);
    lastWrittenId_ = std::move(writtenId);
    lastPlace_ = place->second;
    return events_[lastPlace_];
}

void EventDecoder::noteName(CapacityIdentity& capacity, const FieldReader& in, Instant at, bool isWindow) {
    const Record& record = in.record();
    const auto take = [&](std::string& kept, Field field, bool replaces) {
        if (record.has(field) && record.text(field) != kept && (replaces || kept.empty()))
            kept = in.text(field);
    };
    take(capacity.name, Field::CapacityName, at > capacity.namedAt);
    take(capacity.sku, Field::Sku, isWindow && at > capacity.sizedAt);
    if (record.has(Field::CapacityName))
        capacity.namedAt = std::max(capacity.namedAt, at);
    if (isWindow && record.has(Field::Sku))
        capacity.sizedAt = std::max(capacity.sizedAt, at);
    capacity.simulated = capacity.simulated || record.text(Field::Simulated) == "true";
}

bool EventDecoder::decode(const Record& record) {
    const EventKind kind = kindOf(record);
    if (kind == EventKind::Other)
        return false;
    FieldReader in(record, conventions_);
    CapacityEvents& events = eventsOfCapacity(in);
    if (isFromApp(record)) {
        in.setAppOffset(conventions_.offsetFor(events.capacity.id));
        withOffset_.insert(events.capacity.id);
    }

    if (kind == EventKind::State) {
        StateChange change = decodeState(in);
        noteName(events.capacity, in, change.at, false);
        events.states.push_back(std::move(change));
        return true;
    }
    if (kind == EventKind::Operation) {
        Operation operation = decodeOperation(in);
        noteName(events.capacity, in, operation.smoothing.start, false);
        events.operations.push_back(std::move(operation));
        return true;
    }
    auto window = decodeWindow(in, conventions_.peaksOnly);
    if (window) {
        noteName(events.capacity, in, window->window.start, true);
        events.windows.push_back(std::move(*window));
    }
    return window.has_value();
}

} // namespace headroom
