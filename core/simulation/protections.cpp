#include "core/simulation/protections.h"

namespace headroom {

void Protections::apply(Window& window, DebtAccount& account) {
    if (surge_)
        surging_ =
            window.linePct[kBackgroundRejectionLine] >= (surging_ ? surge_->recoverPct : surge_->rejectPct) - 1e-6;
    if (!limitCuMs_)
        return;

    constexpr Timepoints kCheckEvery{10};
    if (!nextCheck_ || window.start >= *nextCheck_) {
        nextCheck_ = alignDown(window.start, kCheckEvery) + kCheckEvery;
        while (!billsCuMs_.empty() && billsCuMs_.front().first < window.start - kTimepointsPerDay)
            billsCuMs_.pop_front();
        double billedCuMs = 0;
        for (const auto& bill : billsCuMs_)
            billedCuMs += bill.second;
        withinLimit_ = billedCuMs < *limitCuMs_;
    }
    window.billingLimitCuMs = *limitCuMs_;
    if (withinLimit_)
        account.absorb(window);
    if (window.billedCuMs > 0)
        billsCuMs_.emplace_back(window.start, window.billedCuMs);
}

} // namespace headroom
