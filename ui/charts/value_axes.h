#pragma once

#include "ui/charts/figure.h"

namespace headroom {

/// The ranges of a pane's value axes, which hold all that it draws.
struct ValueAxes {
    double low = 0;
    double high = 1;
    bool logarithmic = false;
    /// The right axis has its zero level with the left one's.
    double rightLow = 0;
    double rightHigh = 1;
    bool usesLeft = false;
    bool usesRight = false;

    static ValueAxes of(const Pane& pane, ScaleChoice scale);
};

} // namespace headroom
