#pragma once

#include "core/storage/operations/name_writer.h"
#include "core/storage/totals/total_versions.h"

#include <functional>

namespace headroom {

/// Changes one capacity's daily totals.
class TotalEditor {
public:
    TotalEditor(Database& database, NameWriter& names);

    NameIdentities& identities() { return identities_; }
    WriteCounts add(const TotalsShelf& shelf, ImportId import, std::chrono::minutes utcOffset,
                    std::vector<PackedTotal> rows);
    /// Call it once, last.
    void finish() { names_.save(); }

    /// Removes the periods that lie wholly in a range.
    static void remove(Database& database, CapacityKey capacity, TimeRange range);
    /// Returns the capacities that the import had totals of.
    static std::vector<CapacityKey> takeBack(Database& database, ImportId import);

private:
    void change(const TotalsShelf& shelf, const std::function<void(TotalVersions&)>& edit);
    std::vector<TotalVersions::Version> takeOut(const TotalsShelf& shelf);
    void put(const TotalsShelf& shelf, const TotalVersions& versions);
    void markLeadingShape(const TotalsShelf& shelf);
    void countUses(const TotalVersions& versions, int change);

    Database& database_;
    NameWriter& names_;
    NameIdentities identities_;
};

} // namespace headroom
