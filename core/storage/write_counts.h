#pragma once

#include <cstdint>

namespace headroom {

struct WriteCounts {
    /// Newly stored records.
    std::int64_t windows = 0;
    std::int64_t states = 0;
    std::int64_t operations = 0;
    std::int64_t dailyRows = 0;
    /// Of ids, from lists.
    std::int64_t names = 0;
    std::int64_t notes = 0;
    std::int64_t onDemandSummaries = 0;
    /// Rows that said something which was known already.
    std::int64_t duplicates = 0;
    /// Of those, the ones whose figures really differ from what a source of the same rank had said.
    std::int64_t conflicts = 0;
    /// And the daily totals that their own file has again, larger.
    std::int64_t smallerTotals = 0;
    /// Rows that replaced or filled in stored figures or names.
    std::int64_t updated = 0;
    /// Rows that give a stored window another size, as those of another capacity or time would.
    std::int64_t skuMismatches = 0;

    WriteCounts& operator+=(const WriteCounts& other) {
        windows += other.windows;
        states += other.states;
        operations += other.operations;
        dailyRows += other.dailyRows;
        names += other.names;
        notes += other.notes;
        onDemandSummaries += other.onDemandSummaries;
        smallerTotals += other.smallerTotals;
        duplicates += other.duplicates;
        conflicts += other.conflicts;
        updated += other.updated;
        skuMismatches += other.skuMismatches;
        return *this;
    }
};

} // namespace headroom
