#include "core/planning/lost_usage.h"

namespace headroom {

LostUsage::LostUsage(const GapEdges& edges)
    : start_(edges.range.start), earlyCuMs_(edges.usedBeforeCuMs),
      laterCuMs_(std::min(edges.usedBeforeCuMs, knownOr(edges.usedAfterCuMs, edges.usedBeforeCuMs))),
      lastFrom_(edges.range.end) {
    if (!isKnown(edges.debtAfterCuMs))
        return;
    const double windows = edges.range.length().count();
    constexpr double kRoundingShare = 1e-6;
    const double roundingCuMs = edges.budgetCuMs * kRoundingShare;
    const double missingCuMs = edges.debtAfterCuMs - debtCuMsAt(edges.range.end, edges);
    // While there is debt, every window pays its whole budget, so the two debts give the usage between them.
    const double evenCuMs = edges.budgetCuMs + (edges.debtAfterCuMs - edges.debtBeforeCuMs) / windows;
    const bool cannotHaveRunOut = edges.debtBeforeCuMs >= windows * edges.budgetCuMs;
    if (cannotHaveRunOut || missingCuMs < -roundingCuMs) {
        const bool ranOut = edges.debtAfterCuMs == 0;
        lastFrom_ = start_;
        lastCuMs_ = std::max(0.0, ranOut ? std::min(evenCuMs, edges.usedAfterCuMs) : evenCuMs);
    } else if (missingCuMs > roundingCuMs) {
        putNewDebtAtTheEnd(edges);
    }
}

double LostUsage::usedCuMsAt(Timepoint at) const {
    if (at >= lastFrom_)
        return lastCuMs_;
    if (at < start_ + kLongestInteractiveSpan)
        return earlyCuMs_;
    return at < start_ + kTimepointsPerDay ? laterCuMs_ : 0;
}

double LostUsage::debtCuMsAt(Timepoint at, const GapEdges& edges) const {
    double debtCuMs = edges.debtBeforeCuMs;
    Timepoint from = start_;
    for (const Timepoint stepEnd : {start_ + kLongestInteractiveSpan, start_ + kTimepointsPerDay, at}) {
        const Timepoint until = std::min(stepEnd, at);
        debtCuMs = std::max(0.0, debtCuMs + (until - from).count() * (usedCuMsAt(from) - edges.budgetCuMs));
        from = until;
    }
    return debtCuMs;
}

/// It is run up as fast as the window after adds debt; or, if that adds little, by usage of twice the budget.
void LostUsage::putNewDebtAtTheEnd(const GapEdges& edges) {
    const double newDebtCuMs = edges.debtAfterCuMs - debtCuMsAt(edges.range.end, edges);
    const double addCuMs = edges.usedAfterCuMs - edges.budgetCuMs;
    const double windows = edges.range.length().count();
    const double paceCuMs = addCuMs * windows >= newDebtCuMs ? addCuMs : std::max(addCuMs, edges.budgetCuMs);
    constexpr double kRoundingWindows = 1e-6;
    const double neededWindows = std::clamp(std::ceil(edges.debtAfterCuMs / paceCuMs - kRoundingWindows), 1.0, windows);
    const Timepoint from = edges.range.end - Timepoints(static_cast<int>(neededWindows));
    lastCuMs_ = std::max(0.0, edges.budgetCuMs + (edges.debtAfterCuMs - debtCuMsAt(from, edges)) / neededWindows);
    lastFrom_ = from;
}

} // namespace headroom
