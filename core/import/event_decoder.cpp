#include "core/import/event_decoder.h"

#include "core/import/hand_over_decoder.h"
#include "core/import/missing_values.h"
#include "core/import/on_demand_decoder.h"
#include "core/import/operation_decoder.h"
#include "core/import/state_decoder.h"
#include "core/import/total_decoder.h"
#include "core/import/window_decoder.h"

namespace headroom {
namespace {

enum class EventKind : std::uint8_t { Window, State, Operation, Total, Names, Note, OnDemand, Other };

EventKind kindOfEvent(const Record& record) {
    const std::string_view type = record.text(Field::EventType);
    const std::string_view name = type.substr(type.rfind('.') + 1);
    if (equalsIgnoringCase(name, "Summary"))
        return EventKind::Window;
    if (equalsIgnoringCase(name, "State"))
        return EventKind::State;
    if (equalsIgnoringCase(name, "Operation"))
        return EventKind::Operation;
    if (type == kTotalEventType)
        return EventKind::Total;
    if (type == kNamesEventType)
        return EventKind::Names;
    if (type == kNoteEventType)
        return EventKind::Note;
    const auto isFilled = [&](Field field) { return record.has(field) && !meansBlank(record.text(field)); };
    if (isFilled(Field::OnDemandUsedCuMs))
        return EventKind::OnDemand;
    if (name.size() < type.size())
        return EventKind::Other;

    // A flat row may have lost its type.
    if (isFilled(Field::TransitionTime) || isFilled(Field::State))
        return EventKind::State;
    if (isFilled(Field::OperationName) || isFilled(Field::UtilizationType) || isFilled(Field::Item))
        return EventKind::Operation;
    if (record.names(Field::WindowStart) || record.names(Field::UsedCuMs))
        return EventKind::Window;
    if (record.names(Field::TransitionTime))
        return EventKind::State;
    if (isFilled(Field::EventType))
        return EventKind::Other;
    throw BadRow(Text::tr("the row has no event type, windowStartTime, transitionTime or Timepoint"));
}

EventKind kindOf(const Record& record) {
    if (equalsIgnoringCase(record.text(Field::IsTotal), "true"))
        return EventKind::Other;
    switch (record.table().rows) {
    case SourceTable::Rows::Events: return kindOfEvent(record);
    case SourceTable::Rows::Windows: return EventKind::Window;
    case SourceTable::Rows::States: return EventKind::State;
    case SourceTable::Rows::Operations: return EventKind::Operation;
    case SourceTable::Rows::DailyTotals:
    case SourceTable::Rows::FortnightTotals: return EventKind::Total;
    case SourceTable::Rows::Names: return EventKind::Names;
    }
    return EventKind::Other;
}

/// A capacity always has an id, so that cannot tell whether Python's word for a missing value is its name.
bool meansNoCapacityName(std::string_view name) {
    return isMissingName(name) || name == "None" || name == "null";
}

void noteCapacityName(CapacityIdentity& capacity, const FieldReader& in, Instant at) {
    const std::string_view name = in.record().text(Field::CapacityName);
    // Nearly every row repeats the last, and is spared the copy.
    const bool isNew = name != capacity.name;
    if (name.empty() || (isNew && meansNoCapacityName(name)))
        return;
    if (isNew && (at > capacity.namedAt || capacity.name.empty()))
        capacity.name = in.name(Field::CapacityName);
    capacity.namedAt = std::max(capacity.namedAt, at);
}

/// The latest window's SKU counts. Another event's is taken only while there is none.
void noteCapacitySku(CapacityIdentity& capacity, const FieldReader& in, Instant at, EventKind kind) {
    const std::string_view sku = in.record().text(Field::Sku);
    const bool isNew = sku != capacity.sku;
    if (sku.empty() || (isNew && meansBlank(sku)))
        return;
    const bool isLatestWindow = kind == EventKind::Window && at > capacity.sizedAt;
    if (isNew && (isLatestWindow || capacity.sku.empty()))
        capacity.sku = in.code(Field::Sku);
    if (isLatestWindow)
        capacity.sizedAt = at;
}

void noteIdentity(CapacityIdentity& capacity, const FieldReader& in, Instant at, EventKind kind) {
    noteCapacityName(capacity, in, at);
    noteCapacitySku(capacity, in, at, kind);
    if (capacity.region.empty())
        capacity.region = in.code(Field::Region);
    if (in.record().text(Field::Simulated) == "true")
        capacity.simulated = true;
}

} // namespace

void DecoderNotes::addTable(const SourceTable* table) {
    if (std::ranges::find(tables, table) == tables.end())
        tables.push_back(table);
}

void DecoderNotes::add(const DecoderNotes& later) {
    capacitiesWithOffset.insert(later.capacitiesWithOffset.begin(), later.capacitiesWithOffset.end());
    for (const SourceTable* table : later.tables)
        addTable(table);
    if (unknownState.empty())
        unknownState = later.unknownState;
}

EventBatch& EventDecoder::eventsOfCapacity(const FieldReader& in) {
    const Record& record = in.record();
    if (record.has(Field::CapacityId) && record.text(Field::CapacityId) == lastWrittenId_)
        return events_[lastPlace_];
    const std::string_view writtenId = in.code(record.has(Field::CapacityId) ? Field::CapacityId : Field::Subject);
    CapacityIdentity identity{.id = capacityIdOf(record)};
    if (identity.id.empty()) {
        const bool isEvent = in.table().rows == SourceTable::Rows::Events;
        if (record.names(Field::CapacityId) || (isEvent && !conventions_.capacity))
            in.rejectMissing({Field::CapacityId});
        if (!conventions_.capacity)
            throw UnknownConvention();
        identity = *conventions_.capacity;
    }
    const auto [place, isNew] = places_.try_emplace(identity.id, events_.size());
    if (isNew)
        events_.emplace_back().capacity = std::move(identity);
    lastWrittenId_ = writtenId;
    lastPlace_ = place->second;
    return events_[lastPlace_];
}

void EventDecoder::addState(EventBatch& events, StateChange change) {
    if (notes_.unknownState.empty() && !isKnownState(change.state))
        notes_.unknownState = change.state;
    events.states.push_back(std::move(change));
}

bool EventDecoder::addWindow(EventBatch& events, const FieldReader& in) {
    auto window = decodeWindow(in, conventions_.peaksOnly);
    if (window)
        window->window.source = handedOverSource(
            in, window->window.source, {Source::AppPeaks, Source::SeriesExport, Source::MetricsApp, Source::Fuam});
    // Of peaks only, most changes of state are missing, and an overload would seem never to end.
    const bool isPeak = window && window->window.source == Source::AppPeaks;
    auto entered = in.record().has(Field::EnteredState) && !isPeak ? decodeEnteredState(in) : std::nullopt;
    if (window) {
        noteIdentity(events.capacity, in, window->window.start, EventKind::Window);
        events.windows.push_back(std::move(*window));
    }
    if (entered)
        addState(events, std::move(*entered));
    return window || entered;
}

bool EventDecoder::addTotal(EventBatch& events, const FieldReader& in) {
    if (in.table().rows == SourceTable::Rows::Events)
        decodeHandedOverTotal(in, total_);
    else if (!decodeTotal(in, conventions_.exportDate, total_))
        return false;
    noteIdentity(events.capacity, in, total_.date, EventKind::Total);
    events.totals.add(total_);
    return true;
}

bool EventDecoder::addNames(const FieldReader& in) {
    const std::vector<ListedName> names = decodeNames(in);
    names_.append_range(names);
    return !names.empty();
}

bool EventDecoder::decode(const Record& record) {
    if (record.table().rows != SourceTable::Rows::Events)
        notes_.addTable(&record.table());
    const EventKind kind = kindOf(record);
    if (kind == EventKind::Other)
        return false;
    FieldReader in(record, conventions_);
    if (kind == EventKind::Names)
        return addNames(in);
    EventBatch& events = eventsOfCapacity(in);
    if (record.table().clock == SourceTable::Clock::App) {
        in.setAppOffset(conventions_.offsetFor(events.capacity.id));
        notes_.capacitiesWithOffset.insert(events.capacity.id);
    }

    if (kind == EventKind::Note) {
        adminNotes_.push_back(decodeNote(in, events.capacity.id));
        return true;
    }
    if (kind == EventKind::State) {
        StateChange change = decodeState(in);
        noteIdentity(events.capacity, in, change.at, kind);
        addState(events, std::move(change));
        return true;
    }
    if (kind == EventKind::OnDemand) {
        events.onDemand.push_back(decodeOnDemandSnapshot(in));
        noteIdentity(events.capacity, in, events.onDemand.back().at, kind);
        return true;
    }
    if (kind == EventKind::Operation) {
        decodeOperation(in, operation_);
        operation_.source = handedOverSource(in, operation_.source, {Source::MetricsApp});
        noteIdentity(events.capacity, in, operation_.smoothing.start, kind);
        events.operations.add(operation_);
        return true;
    }
    return kind == EventKind::Total ? addTotal(events, in) : addWindow(events, in);
}

} // namespace headroom
