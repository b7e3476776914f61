#include "core/analysis/gaps.h"

namespace headroom {

bool leavesCapacityIdle(const Window& window) {
    constexpr double kAlmostNothingPct = 0.1;
    if (!window.hasLines())
        return window.usedCuMs <= window.budgetCuMs() * kAlmostNothingPct / 100 &&
               knownOr(window.debtCuMs, 0) <= knownOr(window.burndownCuMs, 0);
    // A line holds debt and bookings; take away what this window itself paid for.
    const double paidCuMs = window.usedCuMs - knownOr(window.addCuMs, 0) + knownOr(window.burndownCuMs, 0);
    const double paidPct = knownOr(window.pctOfBudget(paidCuMs), 0);
    for (std::size_t line = 0; line < kLineCount; ++line) {
        if (window.linePct[line] - paidPct / kLineHorizons[line].count() >= kAlmostNothingPct)
            return false;
    }
    return true;
}

Presence Presence::of(const Window& window) {
    return {window.start, window.start, 1, {}, {}, leavesCapacityIdle(window) ? 1 : 0};
}

void Presence::append(const Presence& later) {
    if (later.windows == 0)
        return;
    if (windows == 0) {
        *this = later;
        return;
    }
    (gapAfter() == GapKind::Idle ? idle : lost) += later.first - last - kOneTimepoint;
    lost += later.lost;
    idle += later.idle;
    windows += later.windows;
    last = later.last;
    endsIdle = later.endsIdle;
}

} // namespace headroom
