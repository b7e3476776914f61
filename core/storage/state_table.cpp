#include "core/storage/state_table.h"

#include "core/storage/database.h"

namespace headroom {

bool StateTable::add(const StateChange& change, ImportId import) const {
    return database_.run("INSERT OR IGNORE INTO state_change VALUES (?, ?, ?, ?, ?)", capacity_, change.at,
                         change.state, change.reason, import) > 0;
}

std::vector<StateChange> StateTable::changes() const {
    std::vector<StateChange> all;
    database_.forEachRow(
        "SELECT at_ms, state, reason FROM state_change WHERE capacity = ? ORDER BY at_ms, rowid",
        [&](Row& row) {
            all.push_back({.at = instantAt(row.integer()),
                           .state = std::string(row.bytes()),
                           .reason = std::string(row.bytes())});
        },
        capacity_);
    return all;
}

StateLog StateTable::log() const {
    StateLog log;
    for (const StateChange& change : changes())
        log.add(conditionOf(change));
    return log;
}

} // namespace headroom
