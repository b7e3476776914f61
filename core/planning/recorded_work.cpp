#include "core/planning/recorded_work.h"

#include "core/history/drill_down.h"

namespace headroom {
namespace {

/// A rejected operation has no cost on record, so it is given the average of its kind.
std::unordered_map<std::int32_t, CostSum> costsByActivity(const History& history) {
    std::unordered_map<std::int32_t, CostSum> costs;
    for (const Day day : history.charges().days(kPlausibleTime)) {
        for (const CostSum& sum : history.charges().sums(ChargeTable::Party::Activity, day)) {
            CostSum& total = costs[sum.id];
            total.operations += sum.operations;
            total.costCuMs += sum.costCuMs;
        }
    }
    return costs;
}

Milliseconds recordedLengthOf(double lengthMs) {
    constexpr double kLongestMs = 1e12;
    return Milliseconds(std::llround(std::min(knownOr(lengthMs, 0), kLongestMs)));
}

} // namespace

RecordedWork::RecordedWork(const History& history, Timepoint start)
    : history_(history), costs_(costsByActivity(history)), readUntil_(start), ledger_(start, 0) {}

void RecordedWork::readUntil(Timepoint end, const std::function<void(const Work&)>& visit) {
    std::vector<Charge> charges;
    history_.charges().forEachInFull({readUntil_, end}, [&](const Charge& charge) { charges.push_back(charge); });
    readUntil_ = end;
    std::ranges::stable_sort(charges, {}, [](const Charge& charge) { return charge.smoothing.start; });
    for (const Charge& charge : charges) {
        visit(workOf(charge));
        unbooked_.push_back(charge);
    }
}

UnexplainedLoad RecordedWork::unexplainedIn(const Demand& demand) {
    while (!unbooked_.empty() && unbooked_.front().smoothing.start == ledger_.now()) {
        const Charge& charge = unbooked_.front();
        ledger_.book(ledger_.lane({}, charge.kind), charge.costCuMs, charge.smoothing.length());
        unbooked_.pop_front();
    }
    ledger_.account() = {};
    if (demand.settles()) {
        const double billedCuMs = ledger_.closeWithPause().window.usedCuMs;
        return {.load = {.usedCuMs = unexplainedCuMs(demand.load.usedCuMs, billedCuMs)}};
    }
    const Load rest = demand.load.with(ledger_.load(), unexplainedCuMs);
    const double interactiveCuMs = knownOr(demand.window.interactiveCuMs, 0) - ledger_.close().window.interactiveCuMs;
    return {.load = rest, .interactiveCuMs = std::clamp(interactiveCuMs, 0.0, rest.usedCuMs)};
}

Work RecordedWork::workOf(const Charge& charge) const {
    const Instant charged = charge.smoothing.start;
    const Instant lastMoment = charged + kOneTimepoint - 1ms;
    Work work;
    work.at = std::clamp(charge.startedAt.value_or(charged), charged - kLongestRun, lastMoment);
    work.activity = &history_.names().activities.at(charge.activity);
    if (charge.costCuMs == 0 && history_.names().isRejection(charge.status)) {
        const auto typical = costs_.find(charge.activity);
        work.costCuMs = typical == costs_.end() ? 0 : typical->second.costCuMs / typical->second.operations;
        return work;
    }
    const Instant ended = std::clamp(work.at + recordedLengthOf(charge.durationMs), charged, lastMoment);
    work.runs = std::max(0ms, ended - work.at - recordedLengthOf(charge.delayMs));
    work.costCuMs = charge.costCuMs;
    work.smoothing = charge.smoothing.length();
    return work;
}

} // namespace headroom
