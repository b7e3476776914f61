#include "core/planning/recorded_work.h"

#include "core/history/drill_down.h"

namespace headroom {
namespace {

Milliseconds recordedLengthOf(double lengthMs) {
    constexpr double kLongestMs = 1e12;
    return Milliseconds(qRound64(std::min(knownOr(lengthMs, 0), kLongestMs)));
}

} // namespace

RecordedOperation RecordedOperation::coarse() const {
    const Instant ends = at + runs;
    const Instant delayedEnds = isInteractive(kind) ? ends + kInteractiveDelay : ends;
    // The first moment that is in the same timepoint, both with a delay and without.
    const Instant earliestEnd = std::max<Instant>(timepointOf(ends), timepointOf(delayedEnds) - (delayedEnds - ends));
    RecordedOperation rounded = *this;
    rounded.at = timepointOf(at);
    rounded.runs = earliestEnd - rounded.at;
    return rounded;
}

RecordedWork::RecordedWork(const History& history, Timepoint start)
    : history_(history), readUntil_(start), unbooked_(start), ledger_(start, 0) {}

void RecordedWork::readUntil(Timepoint end, const std::function<void(const RecordedOperation&)>& visit) {
    history_.charges().forEachInFull({readUntil_, end}, [&](const FullCharge& charge) {
        visit(operationOf(charge));
        unbooked_.addOrJoin(charge.smoothing.start,
                            {.costCuMs = charge.costCuMs, .smoothing = charge.smoothing.length(), .kind = charge.kind});
    });
    readUntil_ = end;
}

UnexplainedLoad RecordedWork::unexplainedIn(const Demand& demand) {
    for (const Booking& booking : unbooked_.takeNext())
        ledger_.book(ledger_.lane(booking.kind), booking.costCuMs, booking.smoothing);
    ledger_.account() = {};
    if (demand.settles()) {
        const double billedCuMs = ledger_.closeWithPause().window.usedCuMs;
        return {.load = {.usedCuMs = unexplainedCuMs(demand.load.usedCuMs, billedCuMs)}};
    }
    const Load rest = demand.load.with(ledger_.load(), unexplainedCuMs);
    const double interactiveCuMs = knownOr(demand.window.interactiveCuMs, 0) - ledger_.close().window.interactiveCuMs;
    return {.load = rest, .interactiveCuMs = std::clamp(interactiveCuMs, 0.0, rest.usedCuMs)};
}

double RecordedWork::typicalCostCuMsOf(const Charge& rejected) {
    if (!costs_) {
        QHash<std::pair<NameNumber, NameNumber>, Costs> costs;
        history_.charges().forEach(kPlausibleTime, [&](const Charge& charge) {
            if (!isBillable(charge.kind) || charge.costCuMs == 0)
                return;
            Costs& total = costs[{charge.item, charge.operation}];
            ++total.operations;
            total.cuMs += charge.costCuMs;
        });
        costs_ = std::move(costs);
    }
    const Costs total = costs_->value({rejected.item, rejected.operation});
    return total.operations == 0 ? 0 : total.cuMs / static_cast<double>(total.operations);
}

RecordedOperation RecordedWork::operationOf(const FullCharge& charge) {
    const Instant charged = charge.smoothing.start;
    const Instant lastMoment = charged + kOneTimepoint - 1ms;
    RecordedOperation operation{.at = std::clamp(charge.startedAt.value_or(charged), charged - kLongestRun, lastMoment),
                                .costCuMs = charge.costCuMs,
                                .item = charge.item,
                                .kind = charge.kind};
    if (charge.costCuMs == 0 && history_.names()->isRejection(charge.status)) {
        operation.costCuMs = typicalCostCuMsOf(charge);
        return operation;
    }
    const Instant ended = std::clamp(operation.at + recordedLengthOf(charge.durationMs), charged, lastMoment);
    operation.runs = std::max(0ms, ended - operation.at - recordedLengthOf(charge.delayMs));
    operation.smoothing = charge.smoothing.length();
    return operation;
}

} // namespace headroom
