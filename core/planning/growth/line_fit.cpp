#include "core/planning/growth/line_fit.h"

#include <algorithm>

namespace headroom {
namespace {

LineFit::Centre centreOf(std::span<const FitPoint> points) {
    LineFit::Centre centre{.count = static_cast<double>(points.size())};
    for (const FitPoint& point : points) {
        centre.x += point.x / centre.count;
        centre.y += point.y / centre.count;
    }
    return centre;
}

} // namespace

LineFit LineFit::of(std::span<const FitPoint> points, std::size_t jumpAt) {
    LineFit fit{.before = centreOf(points.first(jumpAt)), .after = centreOf(points.subspan(jumpAt))};
    if (jumpAt > 0)
        fit.jumpX = points[jumpAt].x;
    double products = 0;
    for (std::size_t place = 0; place < points.size(); ++place) {
        const Centre& centre = place < jumpAt ? fit.before : fit.after;
        const double x = points[place].x - centre.x;
        const double y = points[place].y - centre.y;
        fit.spreadOfX += x * x;
        fit.squaresIfLevel += y * y;
        products += x * y;
    }
    fit.slope = fit.spreadOfX > 0 ? products / fit.spreadOfX : 0;
    fit.squares = std::max(0.0, fit.squaresIfLevel - fit.slope * products);
    return fit;
}

std::size_t LineFit::jumpIn(std::span<const FitPoint> points) {
    constexpr std::size_t kFewestOnEachSide = 4;
    // The best of many places explains some noise by chance, so it takes this many variances.
    constexpr double kLeastGainInVariances = 16;
    constexpr double kLeastLevelGainInVariances = 3;
    const double plainSquares = of(points).squares;
    const double freedom = static_cast<double>(points.size()) - 3;

    std::size_t best = 0;
    double leastSquares = plainSquares;
    for (std::size_t place = kFewestOnEachSide; place + kFewestOnEachSide <= points.size(); ++place) {
        const LineFit fit = of(points, place);
        const double variance = fit.squares / freedom;
        const bool isClear = plainSquares - fit.squares > kLeastGainInVariances * variance;
        // Two levels that fit better than one slope are no growth.
        const bool isLevelOnBothSides = plainSquares - fit.squaresIfLevel > kLeastLevelGainInVariances * variance;
        if ((isClear || isLevelOnBothSides) && fit.squares < leastSquares) {
            best = place;
            leastSquares = fit.squares;
        }
    }
    return best;
}

} // namespace headroom
