#pragma once

#include "core/planning/demand.h"

namespace headroom {

/// In budgets. The Metrics app gives percentages with two decimals, of a day and of one window.
inline constexpr double kLineRounding = 0.35;
inline constexpr double kUsageRounding = 2e-4;

/// Fabric refreshes the background part of the 24-hour line only when background work arrives. In between, the line
/// still holds what has been used since. This takes that off the bookings of consecutive demands.
void freshenBookings(std::span<Demand> demands);

} // namespace headroom
