#pragma once

#include "core/model/capacity.h"
#include "core/model/events.h"

namespace headroom {

class Database;

/// The name and SKU that each import gave one capacity. The capacity has the latest of each.
class NamingTable {
public:
    NamingTable(Database& database, CapacityKey capacity) : database_(database), capacity_(capacity) {}

    void add(const CapacityIdentity& identity, ImportId import) const;
    /// Leaves the capacity with what the other imports gave it.
    void takeBack(ImportId import) const;
    void clear() const;

private:
    Database& database_;
    CapacityKey capacity_;
};

} // namespace headroom
