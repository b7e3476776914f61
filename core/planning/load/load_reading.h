#pragma once

#include "core/planning/doubts.h"
#include "core/planning/load/category_split.h"

namespace headroom {

struct RecordedLoad {
    LoadSeries series;
    /// Of its range.
    ReplayedTime replayed{};
    /// Their steps have the least load that is likely, and are not marked as known.
    std::vector<std::size_t> placesWithOnlyUsage{};
};

/// A capacity's recorded load from `start` to the end of `range`, with its pauses.
RecordedLoad readLoad(const History& history, Timepoint start, TimeRange range, const CategoryChoice& categories,
                      const std::stop_token& stop);

/// The load of some items' stored operations, as if the capacity had never paused. It is known where the capacity
/// has data.
LoadSeries loadOfOperations(const History& history, const WantedNames& items, Timepoint start, TimeRange range,
                            const std::function<bool(const Charge&)>& counts = {});

} // namespace headroom
