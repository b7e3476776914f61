#pragma once

#include "core/model/events.h"
#include "core/simulation/engine.h"
#include "core/simulation/scenario.h"

#include <functional>
#include <stop_token>

namespace headroom {

/// Takes a run's events in time order, a batch at a time, with the share of the run that is done. It may throw to stop.
using RunSink = std::function<void(CapacityEvents&& events, double done)>;

/// The capacity that a scenario's run is stored as.
CapacityIdentity simulatedCapacity(const Scenario& scenario);

/// Runs a scenario through the ledger and emits what Fabric would: Summary, State and Operation events.
RunCounts simulate(const Scenario& scenario, const RunSink& sink);

/// The same run, quicker, with only the windows and counts of a range.
RunCounts simulateWindows(const Scenario& scenario, TimeRange range, const std::function<void(const SeriesRow&)>& visit,
                          const std::stop_token& stop = {});

} // namespace headroom
