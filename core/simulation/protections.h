#pragma once

#include "core/model/stage.h"
#include "core/simulation/ledger.h"
#include "core/simulation/scenario.h"

#include <deque>

namespace headroom {

/// Surge protection and paid overage: what a capacity's settings make of each window that the ledger closes.
class Protections {
public:
    explicit Protections(const Scenario& scenario)
        : surge_(scenario.surgeProtection), limitCuMs_(scenario.paidOverageLimitCuMs) {}

    /// Bills the debt if paid overage applies, noting that in `window`.
    void apply(Window& window, Ledger& ledger);
    bool surging() const { return surging_; }
    void pause() { surging_ = false; }

private:
    std::optional<SurgeProtection> surge_;
    bool surging_ = false;

    std::optional<double> limitCuMs_;
    bool withinLimit_ = true;
    std::optional<Timepoint> nextCheck_;
    std::deque<std::pair<Timepoint, double>> billsCuMs_;
};

} // namespace headroom
