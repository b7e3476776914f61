#pragma once

#include "core/model/events.h"

namespace headroom {

/// Operations with their identities hashed, and each name held once.
struct OperationBatch {
    /// An Operation, whose names are places in the lists below.
    struct Entry {
        Source source = Source::Events;
        bool hasEventId = false;
        bool anonymous = false;
        std::uint32_t activity = 0;
        std::uint32_t user = 0;
        std::uint32_t status = 0;
        std::optional<std::uint32_t> activation;
        std::optional<std::uint32_t> onDemandCategory;
        std::int64_t digest = 0;
        TimeRange smoothing;
        std::optional<Instant> startedAt;
        double durationMs = kUnknown;
        double delayMs = kUnknown;
        double costCuMs = 0;
        double baseCu = kUnknown;
        std::string operationId;
    };

    explicit OperationBatch(std::vector<Operation> operations);

    std::vector<Entry> entries;
    std::vector<Activity> activities;
    /// User names, statuses, activations and billing categories.
    std::vector<std::string> labels;
    /// The timepoints in which their smoothing starts.
    TimeRange starts;
};

/// Events that are ready to be stored. Making them so needs no store, and spares the one thread that writes.
struct EventBatch {
    explicit EventBatch(CapacityEvents events)
        : capacity(std::move(events.capacity)), windows(std::move(events.windows)), states(std::move(events.states)),
          operations(std::move(events.operations)) {}

    CapacityIdentity capacity;
    std::vector<WindowRecord> windows;
    std::vector<StateChange> states;
    OperationBatch operations;

    bool empty() const { return windows.empty() && states.empty() && operations.entries.empty(); }
};

struct ActivityHash {
    std::size_t operator()(const Activity& activity) const;
};

} // namespace headroom
