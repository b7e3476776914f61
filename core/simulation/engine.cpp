#include "core/simulation/engine.h"

namespace headroom {

namespace {

constexpr Milliseconds kInteractiveDelay = 20s;

} // namespace

Engine::Engine(Timepoint start, double baseCu, const Rules& rules, Listener listener)
    : ledger_(start, baseCu), throttling_(rules.throttling), protections_(rules), listener_(std::move(listener)) {}

void Engine::admit(const Work& work) {
    const bool interactive = isInteractive(work.activity->kind);
    const Stage stage = throttling_ ? stage_ : Stage::None;
    ++counts_.operations;
    Fate fate{work, ++numbered_, work.at};
    fate.rejected = paused_ || stage == Stage::BackgroundRejection ||
                    (interactive ? stage == Stage::InteractiveRejection : throttling_ && isSurging());
    if (fate.rejected) {
        ++counts_.rejected;
        tell(fate, ledger_.now(), kOneTimepoint);
        return;
    }
    if (interactive && stage == Stage::InteractiveDelay) {
        ++counts_.delayed;
        fate.delay = kInteractiveDelay;
    }
    fate.endsAt += fate.delay + work.runs;
    running_.push(fate);
    chargeEnded();
}

Timepoints Engine::spanOf(const Work& work) const {
    return work.smoothing ? *work.smoothing : ledger_.smoothingSpan(work.activity->kind, work.costCuMs);
}

void Engine::chargeEndingBefore(Instant end) {
    for (; !running_.empty() && running_.top().endsAt < end; running_.pop()) {
        const Work& work = running_.top().work;
        const Timepoints span = spanOf(work);
        ledger_.book(work.lane, work.costCuMs, span);
        tell(running_.top(), ledger_.now(), span);
    }
}

void Engine::tell(Fate fate, Timepoint start, Timepoints span) const {
    fate.smoothing = {start, start + span};
    if (listener_)
        listener_(fate);
}

void Engine::pause() {
    chargeEndingBefore(Instant::max());
    paused_ = pausesNow_ = true;
}

Engine::Closed Engine::close(const Load& other) {
    chargeEnded();
    const bool billsPause = std::exchange(pausesNow_, false);
    Closed closed{billsPause ? ledger_.closeWithPause(other.usedCuMs) : ledger_.close(other), Stage::None, billsPause};
    if (billsPause)
        protections_.pause();
    else if (!paused_)
        protections_.apply(closed.record.window, ledger_.account());
    stage_ = closed.stage = stageOf(closed.record.window, Condition{.since = {}, .surgeProtection = isSurging()});
    counts_.windows += closed.isReported() ? 1 : 0;
    return closed;
}

void Engine::finish() {
    for (; !running_.empty(); running_.pop())
        tell(running_.top(), timepointOf(running_.top().endsAt), spanOf(running_.top().work));
}

} // namespace headroom
