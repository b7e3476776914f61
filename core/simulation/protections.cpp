#include "core/simulation/protections.h"

namespace headroom {

void Protections::noteSurge(const Window& window) {
    constexpr double kRoundingPct = 1e-6;
    const double thresholdPct = surging_ ? surge_->recoverPct : surge_->rejectPct;
    surging_ = window.linePct[kBackgroundRejectionLine] >= thresholdPct - kRoundingPct;
}

double Protections::billedCuMsInDayBefore(Timepoint now) {
    while (!bills_.empty() && bills_.front().at < now - kTimepointsPerDay)
        bills_.pop_front();
    double billedCuMs = 0;
    for (const Bill& bill : bills_)
        billedCuMs += bill.cuMs;
    return billedCuMs;
}

void Protections::apply(Window& window, DebtAccount& account) {
    if (surge_)
        noteSurge(window);
    if (!limitCuMs_)
        return;

    constexpr Timepoints kCheckEvery = 5min;
    if (!nextCheck_ || window.start >= *nextCheck_) {
        nextCheck_ = alignDown(window.start, kCheckEvery) + kCheckEvery;
        withinLimit_ = billedCuMsInDayBefore(window.start) < *limitCuMs_;
    }
    window.billingLimitCuMs = *limitCuMs_;
    if (withinLimit_)
        account.absorb(window);
    if (window.billedCuMs > 0)
        bills_.push_back({.at = window.start, .cuMs = window.billedCuMs});
}

} // namespace headroom
