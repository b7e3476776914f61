#pragma once

#include "core/model/timepoint.h"

#include <span>
#include <vector>

namespace headroom {

/// The finished runs of one operation on one day.
struct DailyRuns {
    Day day;
    double runs = 0;
    double cuMs = 0;
};

/// From some day on, a run costs clearly more or less than it did.
struct LastingChange {
    Day day;
    /// What a run usually costs, between this change and its neighbours.
    double beforeCuMs = 0;
    double afterCuMs = 0;

    double factor() const { return afterCuMs / beforeCuMs; }
};

/// `days` are in order, and each has runs and a cost. One-offs, a weekly pattern and slow growth are no such change.
std::vector<LastingChange> lastingChangesIn(std::span<const DailyRuns> days);

} // namespace headroom
