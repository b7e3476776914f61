#pragma once

#include "core/planning/demand.h"
#include "core/simulation/engine.h"
#include "core/simulation/timetable.h"

#include <QHash>

namespace headroom {

/// A stored operation, or several that fare alike, as work for the simulator.
struct RecordedOperation {
    Instant at;
    Milliseconds runs{};
    double costCuMs = 0;
    /// 0 for one that was rejected, and so was never smoothed.
    Timepoints smoothing{};
    NameNumber item = kNoName;
    std::int32_t count = 1;
    UsageKind kind = UsageKind::Background;

    /// With its times only as exact as the simulator can tell them, so that many are equal.
    RecordedOperation coarse() const;
    /// Takes in another if that would fare alike, whatever its item.
    bool absorb(const RecordedOperation& other) {
        const bool wasSmoothed = smoothing > Timepoints(0);
        if (runs != other.runs || kind != other.kind || smoothing != other.smoothing || at != other.at || !wasSmoothed)
            return false;
        costCuMs += other.costCuMs;
        count += other.count;
        return true;
    }
};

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
    void readUntil(Timepoint end, const std::function<void(const RecordedOperation&)>& visit);
    /// Ends a window. Its operations must have been read.
    UnexplainedLoad unexplainedIn(const Demand& demand);

private:
    struct Booking {
        double costCuMs = 0;
        Timepoints smoothing{};
        UsageKind kind = UsageKind::Background;

        bool absorb(const Booking& other) {
            const bool isAlike = smoothing == other.smoothing && kind == other.kind;
            if (isAlike)
                costCuMs += other.costCuMs;
            return isAlike;
        }
    };
    struct Costs {
        std::int64_t operations = 0;
        double cuMs = 0;
    };

    RecordedOperation operationOf(const FullCharge& charge);
    /// A rejected operation has no cost on record, so it is given the average of its item's operations of that name.
    double typicalCostCuMsOf(const Charge& rejected);

    const History& history_;
    /// By item and operation. Read at the first rejection.
    std::optional<QHash<std::pair<NameNumber, NameNumber>, Costs>> costs_;
    Timepoint readUntil_;
    Timetable<Booking> unbooked_;
    Ledger ledger_;
};

} // namespace headroom
