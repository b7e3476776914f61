#pragma once

#include "core/history/history.h"
#include "core/planning/demand.h"
#include "core/simulation/debt_account.h"

namespace headroom {

/// The load that lies ahead of a timepoint, with and without new work.
class Outlook {
public:
    enum class NewWork : std::uint8_t { None, Usual };

    /// Throws if the data does not tell what was booked then.
    Outlook(const History& history, Timepoint at, const std::stop_token& stop = {});

    /// The timepoint as recorded, with its debt; an empty window if the capacity was idle or paused.
    const Window& window() const { return window_; }
    /// Whether the bookings come from the operations. Otherwise they are estimated as three flat steps.
    bool isExact() const { return exact_; }
    /// Whether surge protection was refusing background jobs. Its recovery setting is not recorded.
    bool isSurging() const { return surging_; }
    /// Whether paid overage was taking what would have throttled.
    bool paysOverage() const { return paysOverage_; }
    /// The 24 hours whose new work counts as usual; empty if the history has none to offer.
    TimeRange usualDay() const { return usualDay_; }

    /// What a pause would bill: the debt and all that is booked.
    double owedCuMs() const { return window_.debtCuMs + booked_.front().bookedCuMs.back(); }
    Load loadAt(Timepoints ahead, NewWork work) const;

private:
    void findUsualLoad(const History& history, const Demand& now, const std::stop_token& stop);

    Window window_;
    bool exact_ = true;
    bool surging_ = false;
    bool paysOverage_ = false;
    TimeRange usualDay_;
    /// Each is a day's: what is booked now, that with the usual new work, and the usual load of the days after.
    std::vector<Load> booked_;
    std::vector<Load> firstDay_;
    std::vector<Load> laterDays_;
};

/// The load of each window of a day, from costs that are each smoothed over a span from its first window on.
std::vector<Load> smoothed(std::span<const std::pair<double, Timepoints>> costsCuMs);

} // namespace headroom
