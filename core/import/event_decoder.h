#pragma once

#include "core/import/field_reader.h"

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

    std::vector<CapacityEvents> takeEvents() { return std::move(events_); }
    const DecoderNotes& notes() const { return notes_; }

private:
    CapacityEvents& eventsOfCapacity(const FieldReader& in);
    void addState(CapacityEvents& events, StateChange change);
    bool addWindow(CapacityEvents& events, const FieldReader& in);

    const Conventions& conventions_;
    std::vector<CapacityEvents> events_;
    std::unordered_map<std::string, std::size_t> places_;
    /// The last row's id as it was written, since the next row nearly always has the same.
    std::string lastWrittenId_;
    std::size_t lastPlace_ = 0;
    DecoderNotes notes_;
};

} // namespace headroom
