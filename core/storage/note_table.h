#pragma once

#include "core/model/note.h"

#include <vector>

namespace headroom {

class Database;

/// The notes of all capacities. They go by the capacity's id and belong to no import, so they outlast its data.
class NoteTable {
public:
    explicit NoteTable(Database& database) : database_(database) {}

    /// In time order.
    std::vector<Note> all() const;
    std::vector<Note> of(const QString& capacityId) const;

    /// The stored note with the same capacity, times and text.
    std::optional<std::int64_t> idOfSame(const Note& note) const;
    /// Adds a note, or replaces the one with its id. Returns its id. Throws for a faulty one.
    std::int64_t save(const Note& note) const;
    void remove(std::int64_t id) const;

private:
    void noteChangeOf(std::int64_t id) const;

    Database& database_;
};

} // namespace headroom
