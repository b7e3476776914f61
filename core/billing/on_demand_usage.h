#pragma once

#include "core/history/history.h"

namespace headroom {

/// Visits the billable on-demand operations of a period, each with the multiple of the CU-hour price that it is billed
/// at. That is unknown for a category that is new to us.
void forEachOnDemandCharge(const History& history, TimeRange period,
                           const std::function<void(const Charge&, double multiple)>& visit);

/// An unknown multiple counts as the lowest.
inline double pricedCuMsOf(double cuMs, double multiple) {
    return cuMs * knownOr(multiple, 1);
}

/// What was billed on demand in a period.
struct OnDemandUsage {
    double cuMs = 0;
    /// With the multiples.
    double pricedCuMs = 0;
    /// The part of `cuMs` whose multiple is unknown.
    double unknownMultipleCuMs = 0;
    /// The part that only OnDemandSummary events tell of, which is an estimate.
    double estimatedCuMs = 0;

    static OnDemandUsage of(const History& history, TimeRange period);
    void add(double usedCuMs, double multiple);
};

} // namespace headroom
