#pragma once

#include "core/planning/demand.h"
#include "core/simulation/engine.h"

#include <deque>

namespace headroom {

/// The part of a window's demand that is not from stored operations.
struct UnexplainedLoad {
    Load load;
    double interactiveCuMs = 0;
};

/// Turns stored operations back into work for the simulator, and keeps their own books to tell what they leave
/// unexplained.
class RecordedWork {
public:
    /// How long before it is charged an operation is taken to start, at most.
    static constexpr Timepoints kLongestRun = kTimepointsPerDay;

    RecordedWork(const History& history, Timepoint start);

    /// Visits the operations that were charged since the last call, and before `end`.
    void readUntil(Timepoint end, const std::function<void(const Work&)>& visit);
    /// Ends a window. Its operations must have been read.
    UnexplainedLoad unexplainedIn(const Demand& demand);

private:
    Work workOf(const Charge& charge) const;

    const History& history_;
    std::unordered_map<std::int32_t, CostSum> costs_;
    Timepoint readUntil_;
    std::deque<Charge> unbooked_;
    Ledger ledger_;
};

} // namespace headroom
