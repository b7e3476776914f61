#pragma once

#include "core/planning/growth/trend.h"

namespace headroom {

inline constexpr std::chrono::days kForecastHorizon{730};

/// Nine of ten futures lie between the ends. Each is nothing where it lies beyond the horizon.
struct DayRange {
    std::optional<Day> earliest{};
    std::optional<Day> likely{};
    std::optional<Day> latest{};
};

/// The need of a coming week's busiest day.
struct WeekAhead {
    Day first;
    double lowCu = 0;
    double likelyCu = 0;
    double highCu = 0;
};

/// Many ways in which a trend may go on. Each draws its level and slope from what the data allows, and each day's need
/// from the weekday, the monthly peaks and the spread of the usual days. The same trend gives the same futures.
class Futures {
public:
    explicit Futures(const Trend& trend);

    /// When the need first passes a size.
    DayRange firstDayOver(double baseCu) const;
    std::vector<WeekAhead> weeks() const;

private:
    Day first_;
    /// For each future, each day's need from `first_` on.
    std::vector<std::vector<float>> needsCu_;
};

} // namespace headroom
