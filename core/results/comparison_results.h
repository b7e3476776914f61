#pragma once

#include "core/history/comparison.h"
#include "core/results/table.h"

namespace headroom {

using ComparedSides = std::array<ComparedSide, 2>;

/// What tells a side from the other: its capacity, its period, or both.
QString sideName(const ComparedSides& sides, std::size_t side, const QTimeZone& zone);
Conclusion comparisonConclusion(const ComparedSides& sides, const QTimeZone& zone);
/// A row for each side.
Table comparisonTable(const ComparedSides& sides, const QTimeZone& zone);

} // namespace headroom
