#pragma once

#include "core/model/prices.h"

#include <span>
#include <vector>

namespace headroom {

/// Rounds amounts to whole cents that add up to `total`, as they nearly do already. Those that are closest to the next
/// cent get it.
std::vector<double> roundedToAddUp(std::span<const double> amounts, double total);

} // namespace headroom
