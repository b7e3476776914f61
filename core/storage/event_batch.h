#pragma once

#include "core/model/events.h"
#include "core/model/on_demand.h"
#include "core/storage/operations/operation_batch.h"
#include "core/storage/totals/total_batch.h"

namespace headroom {

/// Events of one capacity that are ready to be stored.
struct EventBatch {
    explicit EventBatch(CapacityEvents events = {})
        : capacity(std::move(events.capacity)), windows(std::move(events.windows)), states(std::move(events.states)) {
        for (const Operation& operation : events.operations)
            operations.add(operation);
    }

    CapacityIdentity capacity;
    std::vector<WindowRecord> windows;
    std::vector<StateChange> states;
    OperationBatch operations;
    TotalBatch totals;
    std::vector<OnDemandSnapshot> onDemand;

    bool empty() const {
        return windows.empty() && states.empty() && operations.empty() && totals.empty() && onDemand.empty();
    }
};

} // namespace headroom
