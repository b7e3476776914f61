#include "core/simulation/engine.h"

#include <algorithm>

namespace headroom {

Engine::Engine(Timepoint start, double baseCu, const Rules& rules, Listener listener)
    : ledger_(start, baseCu), throttling_(rules.throttling), protections_(rules), listener_(std::move(listener)),
      running_(start) {}

bool Engine::rejects(bool interactive) const {
    if (paused_)
        return true;
    if (!throttling_)
        return false;
    if (stage_ == Stage::BackgroundRejection)
        return true;
    return interactive ? stage_ == Stage::InteractiveRejection : isSurging();
}

void Engine::admit(const Work& work) {
    const bool interactive = isInteractive(work.kind);
    counts_.operations += work.count;
    ++numbered_;
    OperationOutcome outcome{.work = work, .number = numbered_, .endsAt = work.at, .rejected = rejects(interactive)};
    if (outcome.rejected) {
        counts_.rejected += work.count;
        notifyListener(outcome, ledger_.now(), kOneTimepoint);
        return;
    }
    if (interactive && throttling_ && stage_ == Stage::InteractiveDelay) {
        counts_.delayed += work.count;
        outcome.delay = kInteractiveDelay;
    }
    outcome.endsAt += outcome.delay + work.runs;
    chargeEnded();
    if (outcome.endsAt < ledger_.now() + kOneTimepoint)
        charge(outcome);
    else
        running_.add(timepointOf(outcome.endsAt), outcome);
}

Timepoints Engine::spanOf(const Work& work) const {
    return work.smoothing ? *work.smoothing : ledger_.smoothingSpan(work.kind, work.costCuMs);
}

void Engine::charge(const OperationOutcome& outcome) {
    const Timepoints span = spanOf(outcome.work);
    ledger_.book(outcome.work.lane, outcome.work.costCuMs, span);
    notifyListener(outcome, ledger_.now(), span);
}

std::vector<Engine::OperationOutcome> Engine::inOrderOfEnds(std::vector<OperationOutcome> ending) const {
    // Only a listener can tell their order within a timepoint.
    if (listener_)
        std::ranges::stable_sort(ending, {}, &OperationOutcome::endsAt);
    return ending;
}

void Engine::chargeEnded() {
    while (running_.next() <= ledger_.now()) {
        for (const OperationOutcome& outcome : inOrderOfEnds(running_.takeNext()))
            charge(outcome);
    }
}

void Engine::notifyListener(const OperationOutcome& outcome, Timepoint start, Timepoints span) const {
    if (!listener_)
        return;
    OperationOutcome smoothed = outcome;
    smoothed.smoothing = {start, start + span};
    listener_(smoothed);
}

void Engine::pause() {
    for (const OperationOutcome& outcome : inOrderOfEnds(running_.takeAll()))
        charge(outcome);
    paused_ = true;
    pausesNow_ = true;
}

Engine::Closed Engine::close(const Load& other) {
    chargeEnded();
    const bool billsPause = std::exchange(pausesNow_, false);
    Closed closed{.record = billsPause ? ledger_.closeWithPause(other.usedCuMs) : ledger_.close(other),
                  .billsPause = billsPause};
    if (billsPause)
        protections_.pause();
    else if (!paused_)
        protections_.apply(closed.record.window, ledger_.account());
    stage_ = stageOf(closed.record.window, Condition{.since = {}, .surgeProtection = isSurging()});
    closed.stage = stage_;
    if (closed.hasSummaryEvent())
        ++counts_.windows;
    return closed;
}

void Engine::finish() {
    for (const OperationOutcome& outcome : inOrderOfEnds(running_.takeAll()))
        notifyListener(outcome, timepointOf(outcome.endsAt), spanOf(outcome.work));
}

} // namespace headroom
