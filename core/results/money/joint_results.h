#pragma once

#include "core/planning/cheapest/load_move.h"
#include "core/results/table.h"

namespace headroom {

/// The total saving, and what to reserve for all capacities together.
Conclusion jointConclusion(const JointPlan& joint, const QTimeZone& zone);
/// A row for each capacity.
Table jointTable(const JointPlan& joint);
/// One object, with those rows, what to reserve and the totals as lists.
std::string jointJson(const JointPlan& joint);

/// Whether the move throttles either side, and what it saves.
Conclusion moveConclusion(const MoveOutcome& outcome, const QTimeZone& zone);
/// Both sides, before and after.
Table moveTable(const MoveOutcome& outcome);

} // namespace headroom
