#include "core/storage/first_charge.h"

#include "core/model/window.h"
#include "core/storage/database.h"

namespace headroom {

std::optional<Timepoint> firstChargeIn(Database& database, CapacityKey capacity, TimeRange range) {
    std::optional<Timepoint> first;
    for (const Source source : {Source::Events, Source::MetricsApp}) {
        database.forEachRow(
            "SELECT start_timepoint FROM operation WHERE capacity = ? AND rank = ? AND start_timepoint >= ?"
            " AND start_timepoint < ? AND cost_cu_ms > 0 ORDER BY start_timepoint LIMIT 1",
            [&](Row& row) { first = row.timepoint(); }, capacity, source, range.start, first.value_or(range.end));
    }
    return first;
}

} // namespace headroom
