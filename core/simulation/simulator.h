#pragma once

#include "core/model/events.h"
#include "core/simulation/scenario.h"

#include <functional>

namespace headroom {

struct RunCounts {
    std::int64_t windows = 0;
    /// Every operation that fell due, the delayed and rejected ones included.
    std::int64_t operations = 0;
    std::int64_t delayed = 0;
    std::int64_t rejected = 0;
};

/// Takes a run's events in time order, a batch at a time, with the share of the run that is done. It may throw to stop.
using RunSink = std::function<void(CapacityEvents&& events, double done)>;

/// The capacity that a scenario's run is stored as.
CapacityIdentity simulatedCapacity(const Scenario& scenario);

/// Runs a scenario through the ledger and emits what Fabric would: Summary, State and Operation events.
RunCounts simulate(const Scenario& scenario, const RunSink& sink);

} // namespace headroom
