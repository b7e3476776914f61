#pragma once

#include "core/planning/cheapest/plan_player.h"

namespace headroom {

/// What a window of the larger size comes to; infinite if the load does not fit, or if it costs `most` or more.
using WindowCost = std::function<double(const DailyWindow& window, double most)>;

/// Looks for the cheapest daily window in which to scale a schedule up. It starts from the hours in which the usual
/// size is too small, and then moves their ends and drops days. Only days that need it in most weeks count, so that no
/// schedule is built around a one-off. `cost` is called for each window that is tried.
void tryScalingWindows(const PlanPlayer& player, const Schedule& schedule, const WindowCost& cost);

} // namespace headroom
