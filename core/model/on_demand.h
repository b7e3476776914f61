#pragma once

#include "core/model/timepoint.h"
#include "core/model/units.h"
#include "core/model/workload.h"

#include <optional>
#include <string>

namespace headroom {

// On-demand billing takes a category of work off the capacity, and bills it at a multiple of the CU-hour price.
// The categories and multiples are those of Microsoft's page on its meters, of November 2026.

/// An OnDemandSummary event.
struct OnDemandSnapshot {
    Instant at;
    std::string category;
    /// In the 24 hours before.
    double usedCuMs = 0;
    /// Unknown where the category is switched off. 0 blocks it.
    double limitCuMs = kUnknown;
};

/// Unknown for a category that is new to us.
double onDemandMultipleOf(std::string_view category, std::string_view operation = {});

/// How a workload would be billed on demand. All workloads of a category move together.
struct OnDemandOffer {
    /// As the admin portal calls it.
    std::string_view category;
    double multiple = 1;
};

std::optional<OnDemandOffer> onDemandOfferFor(WorkloadCode workload);

} // namespace headroom
