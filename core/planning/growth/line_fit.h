#pragma once

#include <optional>
#include <span>
#include <vector>

namespace headroom {

struct FitPoint {
    double x = 0;
    double y = 0;
};

/// A straight line by least squares, which may jump once and go on with the same slope.
struct LineFit {
    /// The means of some points, which the line goes through.
    struct Centre {
        double x = 0;
        double y = 0;
        double count = 0;
    };

    Centre before{};
    /// From the jump on; of all points where there is none.
    Centre after{};
    std::optional<double> jumpX{};
    double slope = 0;
    /// The sum of the squared distances of the points' x from their centre, which says how well they pin the slope.
    double spreadOfX = 0;
    /// The sum of the squared residuals, with this slope and with none.
    double squares = 0;
    double squaresIfLevel = 0;

    /// `points` are in the order of their x. It jumps at the point `jumpAt`, unless that is 0.
    static LineFit of(std::span<const FitPoint> points, std::size_t jumpAt = 0);
    /// Where the points clearly jump, or 0.
    static std::size_t jumpIn(std::span<const FitPoint> points);

    double at(double x) const {
        const Centre& centre = jumpX && x < *jumpX ? before : after;
        return centre.y + slope * (x - centre.x);
    }
};

} // namespace headroom
