#pragma once

#include "core/history/history.h"

namespace headroom {

/// The histories of a store's capacities, each read once.
class HistoryCache {
public:
    explicit HistoryCache(Store& store) : store_(store) {}

    /// The one that was asked for before forgets its names, since those take megabytes.
    const History& historyOf(const Capacity& capacity, SpikePolicy policy);
    HistorySource source(SpikePolicy policy);
    /// Drops those that are not as in `current`.
    void keepOnly(std::span<const Capacity> current);

private:
    Store& store_;
    std::map<CapacityKey, History> histories_;
    CapacityKey lastAsked_{};
};

} // namespace headroom
