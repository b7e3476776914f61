#pragma once

#include "core/notify/outbox.h"
#include "core/results/outage_results.h"

namespace headroom {

/// Empty if there was nothing to post.
QString postingSentence(const PostingOutcome& outcome);

/// Posts each new alert of some capacities once. A file beside the store remembers what was posted, so the window and
/// any number of runs may call this at any time.
PostingOutcome postAlerts(Store& store, std::span<const Capacity> capacities, SpikePolicy policy,
                          const StatusTerms& terms, const Webhook& webhook, const std::stop_token& stop = {});

} // namespace headroom
