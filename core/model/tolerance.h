#pragma once

#include "core/model/units.h"

#include <algorithm>
#include <cmath>

namespace headroom {

/// Whether two figures are equal, or both unknown.
inline bool isSameFigure(double a, double b) {
    return a == b || (!isKnown(a) && !isKnown(b));
}

/// How far two versions of one figure may be apart and still say the same.
struct Tolerance {
    /// Of the larger figure.
    double share = 0;
    /// What is allowed however small the figures are, in their unit.
    double least = 0;

    double around(double figure) const { return std::max(least, share * std::abs(figure)); }
    /// False when either is unknown.
    bool isExceeded(double a, double b) const { return std::abs(a - b) > std::max(around(a), around(b)); }
};

/// What writing a figure in milliseconds to a spreadsheet may change.
inline constexpr Tolerance kSpellingTolerance{.share = 1e-6, .least = 0.5};

/// Beyond these, a double is a conflict. The least is what the Metrics app's two decimals can hide.
inline constexpr Tolerance kDoubleCuMsTolerance{.share = 0.01, .least = 10};
inline constexpr Tolerance kDoublePctTolerance{.share = 0.01, .least = 0.01};

} // namespace headroom
