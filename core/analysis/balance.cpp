#include "core/analysis/balance.h"

namespace headroom {
namespace {

/// Of one budget. The Metrics app gives the debt with two decimals of a percent.
constexpr double kDebtRounding = 1e-4;

/// Where the source gives no debt, that counts as booked.
double bookedCuMs(const Window& window, std::size_t line) {
    return std::max(owedCuMs(window, line) - knownOr(window.debtCuMs, 0), 0.0);
}

int windowsBetween(const Window& before, const Window& after) {
    return (after.start - before.start).count();
}

/// What has to be left of a window's bookings in a later one, since they are never used faster than in their first.
double leastLeftCuMs(const Window& window, const Window& later, std::size_t line) {
    return bookedCuMs(window, line) - windowsBetween(window, later) * window.usedCuMs;
}

/// The usage that is booked for a window late in the hour, which is mostly background.
double lastingUsageCuMs(const Window& window) {
    const Timepoints between = kLineHorizons[kInteractiveRejectionLine] - kLineHorizons[kDelayLine];
    return (owedCuMs(window, kInteractiveRejectionLine) - owedCuMs(window, kDelayLine)) / between.count();
}

bool rulesOutPaidOverage(const Window& before, const Window& after) {
    const bool seesEveryWindow = windowsBetween(before, after) == 1;
    return before.billedCuMs == 0 && after.billedCuMs == 0 && (seesEveryWindow || before.billingLimitCuMs == 0);
}

/// Peaks say nothing of the time between them, and derived windows know only the restarts that made them.
bool keepsItsOwnBooks(const Window& window) {
    return window.source != Source::AppPeaks && window.source != Source::Derived;
}

/// Whether the debt that a window left is gone from the next, and was not burned down.
bool debtIsCleared(const Window& window, const Window& next) {
    const double roundingCuMs = window.budgetCuMs() * kDebtRounding;
    // While its bookings alone are above the budget, the lost windows after it can burn nothing down.
    const int horizon = kLineHorizons[kDelayLine].count();
    const int lostWindows = windowsBetween(window, next) - 1;
    const bool staysOver = lostWindows < horizon && bookedCuMs(window, kDelayLine) > horizon * window.budgetCuMs();
    const double burnableCuMs = staysOver ? 0 : lostWindows * window.budgetCuMs();
    const double leftCuMs = debtLeftCuMs(window) - burnableCuMs;
    // In some sources the total includes the window's own add and burndown.
    const bool holdsOnlyItsOwn = next.debtCuMs <= knownOr(next.addCuMs, 0) + roundingCuMs;
    const bool wasBurnedDown = next.burndownCuMs > 0 && next.burndownCuMs >= window.debtCuMs - roundingCuMs;
    return holdsOnlyItsOwn && next.debtCuMs < leftCuMs - roundingCuMs && !wasBurnedDown;
}

bool isPaidOff(const Window& window, const Window& next) {
    return mayHidePaidOverage(window) && debtIsCleared(window, next) && bookingsGoOn(window, next);
}

} // namespace

bool bookingsGoOn(const Window& window, const Window& later) {
    if (!window.hasLines() || !later.hasLines())
        return later.usedCuMs >= window.usedCuMs / 2;
    const auto goOnIn = [&](std::size_t line) {
        const double leftCuMs = leastLeftCuMs(window, later, line);
        return leftCuMs > window.budgetCuMs() / 2 && bookedCuMs(later, line) >= leftCuMs / 2;
    };
    // New queries soon fill the 10-minute line again, so it is asked last.
    if (isKnown(window.linePct[kInteractiveRejectionLine]) || isKnown(window.linePct[kBackgroundRejectionLine]))
        return goOnIn(kInteractiveRejectionLine) || goOnIn(kBackgroundRejectionLine);
    return goOnIn(kDelayLine);
}

bool showsReset(const Window& before, const Window& after) {
    if (!keepsItsOwnBooks(before) || !keepsItsOwnBooks(after))
        return false;
    // Time pays off at most one budget a window. One budget more allows for rounding.
    const double budgetCuMs = std::max(before.budgetCuMs(), after.budgetCuMs());
    const double allowanceCuMs = budgetCuMs + knownOr(before.billedCuMs, 0) + knownOr(after.billedCuMs, 0);
    const double payableCuMs = windowsBetween(before, after) * budgetCuMs + allowanceCuMs;
    const auto collapses = [&](std::size_t line) {
        const bool sumFell = owedCuMs(before, line) - owedCuMs(after, line) > payableCuMs;
        const bool bookingsVanished = isKnown(before.debtCuMs) &&
                                      bookedCuMs(after, line) < leastLeftCuMs(before, after, line) / 2 - allowanceCuMs;
        return sumFell || bookingsVanished;
    };
    // Fabric refreshes the 24-hour line only as background work arrives, so on its own that can drop at any time.
    const bool backgroundGoesOn = lastingUsageCuMs(after) >= lastingUsageCuMs(before) / 2;
    const bool fell = before.debtCuMs - after.debtCuMs > payableCuMs || collapses(kDelayLine) ||
                      collapses(kInteractiveRejectionLine) ||
                      (collapses(kBackgroundRejectionLine) && !backgroundGoesOn);
    return fell && (rulesOutPaidOverage(before, after) || !bookingsGoOn(before, after));
}

bool mayHidePaidOverage(const Window& window) {
    return !isKnown(window.billedCuMs) && isOver100(window.linePct[kDelayLine]) && isKnown(window.addCuMs) &&
           isKnown(window.debtCuMs) && keepsItsOwnBooks(window);
}

bool showsPaidOverage(const Window* before, const Window& window, const Window* after) {
    if (!mayHidePaidOverage(window))
        return false;
    if (after != nullptr && isPaidOff(window, *after))
        return true;
    if (after != nullptr && windowsBetween(window, *after) == 1)
        return false;
    // Its next window is lost or has not come. Payment goes on if the debt was cleared just before.
    return before != nullptr && isPaidOff(*before, window);
}

} // namespace headroom
