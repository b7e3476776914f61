#include "core/analysis/pause_spike.h"

#include "core/analysis/balance.h"

namespace headroom {
namespace {

/// Two figures that agree this closely are taken to be the same amount.
constexpr double kAboutAll = 0.95;

Timepoints distanceBetween(const Window& a, const Window& b) {
    return std::chrono::abs(a.start - b.start);
}

double neighbourCuMs(const Window& window, const Window* neighbour) {
    return neighbour != nullptr && distanceBetween(window, *neighbour) <= kNeighbourReach ? neighbour->usedCuMs
                                                                                          : kUnknown;
}

/// The debt that the next window would have to show if this one were load, at the least.
double debtDueCuMs(const Window& window, const Window& next) {
    const double addedCuMs = std::max(window.usedCuMs - window.budgetCuMs(), knownOr(window.debtCuMs, 0));
    const double budgetCuMs = std::max(window.budgetCuMs(), next.budgetCuMs());
    return addedCuMs - distanceBetween(window, next).count() * budgetCuMs;
}

bool isCarriedBy(const Window& window, const Window& next) {
    const Timepoints distance = distanceBetween(window, next);
    const bool isNear = distance <= kLongestInteractiveSpan;
    const double dueCuMs = debtDueCuMs(window, next);
    // Each line holds the debt, and the shortest holds the least else.
    const double debtCuMs = knownOr(next.debtCuMs, isNear ? owedCuMs(next, kDelayLine) : kUnknown);
    if (dueCuMs > 0 && debtCuMs >= dueCuMs * kAboutAll)
        return true;
    if (window.hasLines() && next.hasLines())
        return bookingsGoOn(window, next);
    return isNear && next.usedCuMs >= window.usedCuMs * kAboutAll;
}

bool billsWhatWasOwed(const Window& window, const Window& before) {
    const Timepoints distance = distanceBetween(before, window);
    const double mostCuMs = owedCuMs(before, kBackgroundRejectionLine);
    const double leastCuMs = mostCuMs - distance.count() * before.budgetCuMs();
    const bool booksMore = owedCuMs(window, kBackgroundRejectionLine) * kAboutAll > std::max(window.usedCuMs, mostCuMs);
    return distance <= kNeighbourReach && !booksMore && window.usedCuMs >= leastCuMs * kAboutAll &&
           window.usedCuMs * kAboutAll <= mostCuMs;
}

bool owesNothing(const Window& window) {
    const auto isAboveZero = [](double pct) { return pct > 0; };
    const bool tells = window.hasLines() || isKnown(window.addCuMs);
    return tells && !(window.addCuMs > 0) && std::ranges::none_of(window.linePct, isAboveZero);
}

bool startsFromNothing(const Window& window, const Window* before, const Window& next) {
    const double dueCuMs = debtDueCuMs(window, next);
    const bool debtIsGone = dueCuMs > window.budgetCuMs() && next.debtCuMs < dueCuMs / 2;
    const bool silenceFollows =
        !window.hasLines() && distanceBetween(window, next) > kLongestInteractiveSpan + kOneTimepoint;
    return debtIsGone || silenceFollows || showsReset(window, next) || (before != nullptr && showsReset(*before, next));
}

} // namespace

bool isSpikeCandidate(const Window& window, const SpikeContext& context, double limitPct) {
    const double laterCuMs = neighbourCuMs(window, context.after);
    const double beforeCuMs = knownOr(neighbourCuMs(window, context.before), knownOr(laterCuMs, 0));
    const double afterCuMs = knownOr(laterCuMs, beforeCuMs);
    const bool aboveLimit = window.utilizationPct() > limitPct;
    // Where one operation ends as another begins, a window uses just its neighbours' sum, give or take rounding.
    const bool standsAlone = window.usedCuMs > (beforeCuMs + afterCuMs) * (1 + 1e-6);
    return aboveLimit ? standsAlone || context.pauseEvent : standsAlone && context.pauseEvent;
}

Spike judgeSpike(const Window& window, const SpikeContext& context, double limitPct) {
    if (!isSpikeCandidate(window, context, limitPct))
        return Spike::None;
    const Window* const before = context.before;
    const Window* const after = context.after;
    const bool cannotBeOne = !context.skuMayPause || window.source == Source::AppPeaks || window.billedCuMs > 0;
    if (cannotBeOne || (after != nullptr && isCarriedBy(window, *after)))
        return Spike::None;
    if (context.pauseEvent || context.newActivation || owesNothing(window))
        return Spike::Pause;
    if (window.source == Source::Derived)
        return Spike::None; // The operations that made it are known.
    if (before != nullptr && billsWhatWasOwed(window, *before))
        return Spike::Pause;
    return after != nullptr && startsFromNothing(window, before, *after) ? Spike::Pause : Spike::Suspected;
}

} // namespace headroom
