#pragma once

#include "core/history/history.h"

namespace headroom {

/// Plays an incident's debt again without one consumer's excess. Over a long incident, a steady job that would have
/// fitted can add up to more than the burst that ran up the debt; only the order of events tells them apart.
class ExcessReplay {
public:
    ExcessReplay(const History& history, TimeRange buildUp, TimeRange incident);

    /// For how much of the incident the 10-minute line would still have been over 100%, roughly, had a consumer used
    /// `usualCuMs` evenly in place of `loadsCuMs`, which has its load in each window of the build-up.
    Timepoints throttledWithout(std::span<const double> loadsCuMs, double usualCuMs) const;

private:
    /// One window of the build-up, as recorded.
    struct Step {
        /// What it did to the debt, or would have done had there been any.
        double surplusCuMs = 0;
        /// What was booked into the ten minutes from it, less their budget. Unknown for a lost window.
        double bookedSurplusCuMs = kUnknown;
    };

    std::size_t firstOfIncident_;
    std::vector<Step> steps_;
};

} // namespace headroom
