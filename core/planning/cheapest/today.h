#pragma once

#include "core/planning/cheapest/plan_subject.h"

namespace headroom {

/// A size that has not changed for a week, or has changed only once, is taken to stay. `player` has the load that the
/// capacity is to carry, and `isRecorded` says that this is its own.
Today todayOf(const History& history, const Accounts& accounts, const PlanPlayer& player, bool isRecorded);

/// Takes in another capacity. What it costs is unknown unless both are billed in one currency.
void addTo(Today& today, const Today& other);

} // namespace headroom
