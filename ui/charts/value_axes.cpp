#include "ui/charts/value_axes.h"

namespace headroom {

ValueAxes ValueAxes::of(const Pane& pane, ScaleChoice scale) {
    constexpr double kHeadroom = 1.08;
    constexpr double kHighestLinearPct = 800;
    double low = 0;
    double high = 0;
    double rightHigh = 0;
    for (const Series& series : pane.series) {
        for (const Mark& mark : series.marks) {
            raiseTo(series.onRightAxis ? rightHigh : high, mark.high);
            if (!series.onRightAxis && series.style == Series::Style::Area)
                lowerTo(low, mark.high);
        }
    }
    ValueAxes axes;
    axes.usesLeft = pane.hasLimit || high > low;
    axes.usesRight = rightHigh > 0;
    axes.logarithmic = pane.hasLimit && (scale == ScaleChoice::Logarithmic ||
                                         (scale == ScaleChoice::Automatic && high > kHighestLinearPct));
    if (axes.logarithmic) {
        axes.low = high < 10 ? 0.01 : 1;
        axes.high = std::max(high, 100.0) * 1.6;
        return axes;
    }
    // However large burndown is, the part above zero keeps room for the right axis.
    high = std::max({high, pane.hasLimit ? 100.0 : 0.0, -low});
    axes.high = high > 0 ? high * kHeadroom : 1;
    axes.low = low * kHeadroom;
    axes.rightHigh = axes.usesRight ? rightHigh * kHeadroom : 1;
    axes.rightLow = axes.rightHigh * axes.low / axes.high;
    return axes;
}

} // namespace headroom
