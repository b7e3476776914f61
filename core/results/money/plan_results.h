#pragma once

#include "core/planning/cheapest/plan_advice.h"
#include "core/results/table.h"

namespace headroom {

/// The cheapest plan and what it saves; then what else would do, and the doubts.
Conclusion planConclusion(const PlanAdvice& advice, const QTimeZone& zone);
/// Which range it is judged on.
QString judgedRangeSentence(TimeRange range, const QTimeZone& zone);
/// What to know of a load that is merged or moved.
QStringList changedLoadPoints(const PlanSubject& subject);

/// A row for each of the first `most` plans, and last, for people, one for today.
Table planTable(const PlanAdvice& advice, std::size_t most = SIZE_MAX);
/// The plans with their workloads and schedules as lists.
std::string planJson(const PlanAdvice& advice);

} // namespace headroom
