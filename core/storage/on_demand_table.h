#pragma once

#include "core/model/capacity.h"
#include "core/model/on_demand.h"
#include "core/model/window.h"

namespace headroom {

class Database;

/// One capacity's OnDemandSummary events.
class OnDemandTable {
public:
    OnDemandTable(Database& database, CapacityKey capacity) : database_(database), capacity_(capacity) {}

    /// Returns false for one that is stored already.
    bool add(const OnDemandSnapshot& snapshot, ImportId import) const;
    /// In time order.
    std::vector<OnDemandSnapshot> in(TimeRange range) const;
    /// From the first to the last.
    TimeRange span() const;
    /// Without an import, those of all.
    void remove(TimeRange range, std::optional<ImportId> import) const;

private:
    Database& database_;
    CapacityKey capacity_;
};

} // namespace headroom
