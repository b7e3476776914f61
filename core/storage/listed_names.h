#pragma once

#include "core/model/totals.h"
#include "core/storage/write_counts.h"

#include <functional>
#include <span>

namespace headroom {

class Database;

/// What lists of items, workspaces and capacities call ids. They belong to no capacity, so they may come before its
/// data. The latest import's name counts.
class ListedNames {
public:
    explicit ListedNames(Database& database) : database_(database) {}

    bool isEmpty() const;
    std::optional<ListedName> find(ListedName::Of of, std::string_view id) const;
    /// Every name that any list has given.
    void forEachName(const std::function<void(std::string_view id, std::string_view name)>& visit) const;

    WriteCounts add(std::span<const ListedName> names, ImportId import) const;
    void takeBack(ImportId import) const;
    /// Gives stored capacities their listed names and SKUs, where their own data has none.
    void nameCapacities() const;

private:
    Database& database_;
};

} // namespace headroom
