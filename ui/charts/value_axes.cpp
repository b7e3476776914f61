#include "ui/charts/value_axes.h"

namespace headroom {

ValueAxes ValueAxes::of(const Pane& pane, ScaleChoice scale) {
    constexpr double kLinearMargin = 1.08;
    constexpr double kLogarithmicMargin = 1.6;
    // Where nothing reaches this, a logarithmic axis starts two decades lower.
    constexpr double kSmallPct = 10;
    constexpr double kHighestLinearPct = 800;
    double low = 0;
    double high = 0;
    double rightHigh = 0;
    for (const Series& series : pane.series) {
        for (const Mark& mark : series.marks) {
            if (series.onRightAxis) {
                raiseTo(rightHigh, mark.high);
                continue;
            }
            raiseTo(high, mark.high);
            if (series.style == Series::Style::Area)
                lowerTo(low, mark.high);
        }
    }
    if (!pane.labels.empty())
        high *= kLinearMargin; // Room for them.

    ValueAxes axes;
    axes.usesLeft = pane.hasLimit || high > low;
    axes.usesRight = rightHigh > 0;
    const bool wantsLogarithmic =
        scale == ScaleChoice::Automatic ? high > kHighestLinearPct : scale == ScaleChoice::Logarithmic;
    axes.logarithmic = pane.hasLimit && wantsLogarithmic;
    if (axes.logarithmic) {
        axes.low = high < kSmallPct ? 0.01 : 1;
        axes.high = std::max(high, 100.0) * kLogarithmicMargin;
        return axes;
    }
    // However large burndown is, the part above zero keeps room for the right axis.
    high = std::max({high, pane.hasLimit ? 100.0 : 0.0, -low});
    axes.high = high > 0 ? high * kLinearMargin : 1;
    axes.low = low * kLinearMargin;
    axes.rightHigh = axes.usesRight ? rightHigh * kLinearMargin : 1;
    axes.rightLow = axes.rightHigh * axes.low / axes.high;
    return axes;
}

} // namespace headroom
