#pragma once

#include "core/model/threads.h"

#include <utility>

namespace headroom {

/// Calls `read` until it gives nothing. Each batch is visited on another thread while the next is read, one at a time
/// and in order.
template <class Read, class Visit>
void readWhileVisiting(Read read, Visit visit) {
    auto batch = read();
    while (batch) {
        std::future<void> visiting = startThread([&] { visit(*batch); });
        auto next = read();
        visiting.get();
        batch = std::move(next);
    }
}

} // namespace headroom
