#pragma once

#include "core/storage/totals/total_batch.h"
#include "core/storage/write_counts.h"

#include <QHash>

#include <map>
#include <stop_token>

#include <deque>

namespace headroom {

/// Gathers the daily totals that one document has of one capacity, and stores them when it is known what the table's
/// shape is.
class TotalWriter {
public:
    void add(TotalBatch batch);
    WriteCounts write(Database& database, CapacityKey capacity, NameWriters& stored, ImportId import,
                      const std::stop_token& stop);

private:
    /// Gives each name one place.
    class Names {
    public:
        NameNumber numberOf(NameKind kind, HashedName name);
        /// By place.
        std::vector<NameNumber> numbersIn(NameWriter& stored) const;

    private:
        std::deque<std::pair<NameKind, std::string>> texts_;
        std::array<QHash<HashedName, NameNumber>, kConsumerNameKinds.size()> places_;
    };
    struct Period {
        std::chrono::minutes utcOffset{};
        std::vector<PackedTotal> rows;
    };
    struct Table {
        /// What any row has.
        TotalsShape parts;
        std::map<Day, Period> periods;
    };

    Names names_;
    std::map<int, Table> tables_;
};

} // namespace headroom
