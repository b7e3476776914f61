#pragma once

#include "core/model/progress.h"
#include "core/simulation/simulator.h"
#include "core/storage/store.h"

namespace headroom {

struct RunHooks {
    std::stop_token stop{};
    ProgressSink progress{};
    /// Sees each batch of events before it is stored, on the simulator's thread.
    std::function<void(const CapacityEvents&)> observe{};
    /// Called last before the runs are committed. It may throw to leave the store as it was.
    std::function<void()> beforeCommit{};
};

/// Simulates scenarios and stores each as a capacity, in place of an earlier run of its name. All are stored or none.
std::vector<RunCounts> storeRuns(Store& store, std::span<const Scenario> scenarios, const RunHooks& hooks = {});

/// A month of three capacities. The first is the one to look at.
std::vector<Scenario> demoScenarios();

} // namespace headroom
