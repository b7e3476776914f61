#pragma once

#include "core/planning/cheapest/load_move.h"
#include "core/results/table.h"

namespace headroom {

/// Whether the move throttles either side, and what it saves.
Conclusion moveConclusion(const MoveOutcome& outcome, const QTimeZone& zone);
/// Both sides, before and after.
Table moveTable(const MoveOutcome& outcome);

/// What merged capacities would cost at their cheapest without the merge.
QString keptApartPoint(const JointPlan& apart, const PlanAdvice& merged);

} // namespace headroom
