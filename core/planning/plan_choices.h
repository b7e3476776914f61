#pragma once

#include "core/planning/cheapest/load_move.h"
#include "core/planning/sizing.h"
#include "core/planning/what_if.h"

namespace headroom {

/// What the admin asks of the Plan page.
struct PlanChoices {
    SizingTerms terms;
    /// Without one, a size below the capacity's.
    std::optional<double> replayCu;
    /// The start of the selection; without one, the latest.
    std::optional<Timepoint> recoverFrom;
    std::optional<double> jobCuMs;
    Change change;
    /// The place of the plan whose replay is shown; nothing for today's way.
    std::optional<std::size_t> shownPlan = 0;
    LoadMove move;

    bool operator==(const PlanChoices&) const = default;
};

/// The size that `plan` asks for.
double replaySizeCu(const Capacity& capacity, const PlanChoices& plan);

/// The timepoint that `plan` asks to look ahead from.
Timepoint forecastStart(const Capacity& capacity, const PlanChoices& plan);

} // namespace headroom
