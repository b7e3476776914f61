#pragma once

#include "core/import/field_reader.h"
#include "core/model/note.h"
#include "core/storage/event_batch.h"

#include <unordered_map>

namespace headroom {

/// What rows show besides their events.
struct DecoderNotes {
    /// The capacities whose times were read in the Metrics app's offset.
    std::set<std::string> capacitiesWithOffset;
    /// The tables that they were of, other than events.
    std::vector<const SourceTable*> tables;
    /// The first state whose meaning is not known.
    std::string unknownState;

    void addTable(const SourceTable* table);
    void add(const DecoderNotes& later);
};

/// Turns records into events, gathered by capacity.
class EventDecoder {
public:
    explicit EventDecoder(const Conventions& conventions) : conventions_(conventions) {}

    /// Returns false for a record that is of no use here, such as another type of event. Throws BadRow or
    /// UnknownConvention.
    bool decode(const Record& record);

    std::vector<EventBatch> takeEvents() { return std::move(events_); }
    std::vector<ListedName> takeNames() { return std::move(names_); }
    std::vector<Note> takeAdminNotes() { return std::move(adminNotes_); }
    const Operation& lastOperation() const { return operation_; }
    const DailyTotal& lastTotal() const { return total_; }
    const DecoderNotes& notes() const { return notes_; }

private:
    EventBatch& eventsOfCapacity(const FieldReader& in);
    void addState(EventBatch& events, StateChange change);
    bool addWindow(EventBatch& events, const FieldReader& in);
    bool addTotal(EventBatch& events, const FieldReader& in);
    bool addNames(const FieldReader& in);

    const Conventions& conventions_;
    std::vector<EventBatch> events_;
    std::vector<ListedName> names_;
    std::vector<Note> adminNotes_;
    std::unordered_map<std::string, std::size_t> places_;
    /// The last row's id as it was written, since the next row nearly always has the same.
    std::string lastWrittenId_;
    std::size_t lastPlace_ = 0;
    /// Each row is read into one of these, whose texts keep their room.
    Operation operation_;
    DailyTotal total_;
    DecoderNotes notes_;
};

} // namespace headroom
