#include "core/storage/note_table.h"

#include "core/model/error.h"
#include "core/model/text.h"
#include "core/storage/database.h"

namespace headroom {
namespace {

template <class... Values>
std::vector<Note> notesWhere(Database& database, const std::string& condition, const Values&... values) {
    std::vector<Note> notes;
    database.forEachRow(
        "SELECT id, capacity_id, at_ms, to_ms, text FROM note WHERE " + condition + " ORDER BY at_ms, id",
        [&](Row& row) {
            notes.push_back({.id = row.integer(),
                             .capacityId = qstr(row.bytes()),
                             .at = instantAt(row.integer()),
                             .to = row.instant(),
                             .text = qstr(row.bytes())});
        },
        values...);
    return notes;
}

} // namespace

std::vector<Note> NoteTable::all() const {
    return notesWhere(database_, "TRUE");
}

std::vector<Note> NoteTable::of(const QString& capacityId) const {
    return notesWhere(database_, "capacity_id = ?", capacityId);
}

std::optional<std::int64_t> NoteTable::idOfSame(const Note& note) const {
    return database_.integer("SELECT min(id) FROM note WHERE capacity_id = ? AND at_ms = ? AND to_ms IS ? AND text = ?",
                             note.capacityId, note.at, note.to, note.text.trimmed());
}

std::int64_t NoteTable::save(const Note& note) const {
    if (const QString fault = faultOf(note); !fault.isEmpty())
        throw Error(fault);
    const std::int64_t id = database_
                                .integer("INSERT OR REPLACE INTO note VALUES (nullif(?, 0), ?, ?, ?, ?) RETURNING id",
                                         note.id, note.capacityId, note.at, note.to, note.text.trimmed())
                                .value();
    noteChangeOf(id);
    return id;
}

void NoteTable::remove(std::int64_t id) const {
    noteChangeOf(id);
    if (database_.run("DELETE FROM note WHERE id = ?", id) == 0)
        throw Error(Text::tr("The store has no note number %1.").arg(id));
}

void NoteTable::noteChangeOf(std::int64_t id) const {
    database_.run("UPDATE capacity SET revision = revision + 1 WHERE id = (SELECT capacity_id FROM note WHERE id = ?)",
                  id);
}

} // namespace headroom
