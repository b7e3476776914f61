#include "core/history/history_cache.h"

namespace headroom {

const History& HistoryCache::historyOf(const Capacity& capacity, SpikePolicy policy) {
    if (const auto last = histories_.find(lastAsked_); last != histories_.end() && lastAsked_ != capacity.key)
        last->second.forgetNames();
    lastAsked_ = capacity.key;
    if (const auto kept = histories_.find(capacity.key); kept != histories_.end() && kept->second.policy() == policy)
        return kept->second;
    histories_.erase(capacity.key);
    return histories_.try_emplace(capacity.key, store_, capacity, policy).first->second;
}

HistorySource HistoryCache::source(SpikePolicy policy) {
    return [this, policy](const Capacity& capacity) -> const History& { return historyOf(capacity, policy); };
}

void HistoryCache::keepOnly(std::span<const Capacity> current) {
    std::erase_if(histories_,
                  [&](const auto& entry) { return !std::ranges::contains(current, entry.second.capacity()); });
}

} // namespace headroom
