#pragma once

#include "core/model/capacity.h"
#include "core/model/state.h"
#include "core/model/window.h"

namespace headroom {

class Database;

/// One capacity's State events.
class StateTable {
public:
    StateTable(Database& database, CapacityKey capacity) : database_(database), capacity_(capacity) {}

    /// Returns false for a change that is stored already.
    bool add(const StateChange& change, ImportId import) const;
    /// In time order.
    std::vector<StateChange> changes() const;
    StateLog log() const;

private:
    Database& database_;
    CapacityKey capacity_;
};

} // namespace headroom
