#include "core/history/build_up.h"

namespace headroom {
namespace {

/// Most debt is young, so the search for its start widens in steps.
constexpr std::array kDebtSearchReaches{Timepoints(40), Timepoints(360), kTimepointsPerDay};

double usedBeyondBudgetCuMs(const Window& window) {
    return knownOr(window.usedCuMs - window.budgetCuMs(), 0);
}

struct DebtStart {
    std::optional<Timepoint> since;
    /// Whether a window on record without debt comes before it.
    bool isCertain = false;
};

DebtStart debtStartIn(const History& history, TimeRange range) {
    DebtStart found;
    std::optional<Timepoint> previous;
    // For sources that give no debt.
    double reckonedCuMs = 0;
    history.windows().forEachWindow(range, [&](const Window& window) {
        const double beyondCuMs = usedBeyondBudgetCuMs(window);
        if (knownOr(window.debtCuMs, reckonedCuMs) <= 0) {
            found.since = beyondCuMs > 0 ? std::optional(window.start) : std::nullopt;
            found.isCertain = isKnown(window.debtCuMs);
        } else if (!found.since) {
            // Debt that is first seen after lost windows began in them.
            found.since = previous ? *previous + kOneTimepoint : window.start;
        }
        const bool pauses = history.lifecycle().pauseFrom(window.start) == window.start;
        reckonedCuMs = pauses ? 0 : std::max(0.0, reckonedCuMs + beyondCuMs);
        if (pauses)
            found.since.reset();
        previous = window.start;
    });
    return found;
}

} // namespace

TimeRange buildUpOf(const History& history, const Incident& incident) {
    const Timepoint throttledAt = incident.range.start;
    DebtStart debt;
    for (const Timepoints reach : kDebtSearchReaches) {
        debt = debtStartIn(history, {throttledAt - reach, throttledAt + kOneTimepoint});
        if (debt.isCertain)
            break;
    }
    TimeRange buildUp{debt.since.value_or(throttledAt), incident.range.end};
    // What a pause bills is how the incident ended, not what caused it.
    if (buildUp.length() > kOneTimepoint && history.lifecycle().pauseFrom(buildUp.last()) == buildUp.last())
        buildUp.end = buildUp.last();
    return buildUp;
}

bool beganBeforeData(const History& history, const Incident& incident, TimeRange buildUp) {
    const auto first = history.windows().firstIn(buildUp);
    if (!first || first->start != history.capacity().span.start)
        return false;
    const bool opensThrottled = incident.range.start == first->start;
    if (!isKnown(first->debtCuMs))
        return opensThrottled;
    // Some sources count a window's own overage in its debt.
    const double inheritedCuMs = first->debtCuMs - std::max(0.0, usedBeyondBudgetCuMs(*first));
    if (inheritedCuMs <= 0)
        return false;
    return opensThrottled || inheritedCuMs > history.aggregate(buildUp).peakDebtCuMs / 2;
}

double debtFromLostWindowsCuMs(const History& history, TimeRange buildUp) {
    if (history.aggregate(buildUp).presence.windows == buildUp.length().count())
        return 0;
    double unseenCuMs = 0;
    std::optional<Window> previous = history.windows().lastIn({history.capacity().span.start, buildUp.start});
    history.windows().forEachWindow(buildUp, [&](const Window& window) {
        if (previous && window.start - previous->start > kOneTimepoint) {
            const double expectedCuMs =
                (window.start - previous->start).count() * std::max(0.0, usedBeyondBudgetCuMs(window));
            unseenCuMs += std::max(0.0, knownOr(window.debtCuMs - previous->debtCuMs - expectedCuMs, 0));
        }
        previous = window;
    });
    return unseenCuMs;
}

double overageCuMsIn(const History& history, TimeRange range) {
    // Going by the debt's rises counts what was added in lost windows too.
    double overageCuMs = kUnknown;
    double debtCuMs = 0;
    history.windows().forEachWindow(range, [&](const Window& window) {
        if (!isKnown(window.debtCuMs))
            return;
        overageCuMs = knownOr(overageCuMs, 0) + std::max(0.0, window.debtCuMs - debtCuMs);
        debtCuMs = window.debtCuMs;
    });
    return overageCuMs;
}

} // namespace headroom
