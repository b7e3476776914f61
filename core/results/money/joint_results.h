#pragma once

#include "core/billing/bill.h"
#include "core/planning/cheapest/joint_plan.h"
#include "core/results/table.h"

namespace headroom {

/// The total saving, and what to reserve for all capacities together.
Conclusion jointConclusion(const JointPlan& joint, const QTimeZone& zone);
/// A row for each capacity.
Table jointTable(const JointPlan& joint);
/// One object, with those rows, what to reserve and the totals as lists.
std::string jointJson(const JointPlan& joint);

QString titleOfPart(const JointPlan::Part& part);
double costOfPart(const JointPlan::Part& part);
CurrencyTotals plannedTotalsOf(const JointPlan& joint);

} // namespace headroom
