#pragma once

#include "core/billing/accounts.h"

namespace headroom {

/// Time in which a capacity ran on one size.
struct RunningSpan {
    TimeRange range;
    double baseCu = 0;

    double cuMs() const { return budgetCuMsOf(baseCu) * range.length().count(); }
};

/// When a capacity ran in a period, and on which size. Where the data does not say, it ran on the nearest recorded
/// size: in lost time, and for the rest of the months in which its data begins and ends. Nothing shows that it existed
/// in other months, so those are not priced.
struct RunningTime {
    /// In time order.
    std::vector<RunningSpan> spans{};
    /// The part of those that no timepoint shows.
    Timepoints assumed{};
    double assumedCuMs = 0;
    Timepoints paused{};
    Timepoints unpriced{};

    static RunningTime of(const History& history, TimeRange period, const Accounts& accounts);

    Timepoints length() const;
    double cuMs() const;
};

/// The time that a capacity has any data of. It is what a bill is for, unless a period is chosen.
TimeRange spanOfAllData(const History& history);
TimeRange spanOfAllData(std::span<const Capacity> capacities, const Accounts& accounts);

} // namespace headroom
