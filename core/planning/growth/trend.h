#pragma once

#include "core/model/calendar.h"
#include "core/planning/growth/daily_need.h"
#include "core/planning/growth/line_fit.h"

namespace headroom {

inline constexpr double kDaysPerMonth = kHoursPerMonth / kHoursInDay;

/// A peak that came at the same time in the last two months.
struct MonthlyPeak {
    /// Its latest day.
    Day day;
    /// Above that day's usual need, and the trend's level then.
    double excessCu = 0;
    double levelCu = 0;

    /// Near the end of a month, it keeps its distance from that.
    Day dayAfterMonths(int months) const;
};

/// What the needs of some weeks are made of. The trend is that of the busy weekdays, since those throttle first.
struct Trend {
    /// Days count from this one, which is the last.
    Day origin;
    /// Monday first. The busiest is 1.
    std::array<double, kDaysInWeek> weekdayFactors{};
    /// Of the need without its weekday's factor, in CU; and of its logarithm.
    LineFit linear{};
    LineFit compound{};
    /// How likely growth is to be by a share, and not by an amount.
    double compoundOdds = 0;
    /// The logarithm of each usual busy day's need over the trend.
    std::vector<double> residuals{};
    /// The standard error of a sum of residuals, for each of them. Neighbouring days share their jobs.
    double noise = 0;
    /// The days far above the trend that are no monthly peak.
    std::vector<Day> oneOffs{};
    std::vector<Day> monthlyPeakDays{};
    std::vector<MonthlyPeak> monthlyPeaks{};

    /// Nothing with under three weeks of days, or too few busy ones.
    static std::optional<Trend> of(std::span<const DailyNeed> days);

    double xOf(Day day) const { return static_cast<double>((day - origin).count()); }
    double factorOf(Day day) const { return weekdayFactors[std::chrono::weekday(day).iso_encoding() - 1]; }
    double levelCuAt(Day day) const { return std::exp(compound.at(xOf(day))); }
    /// Now. It is below 0 where the need falls.
    double growthPctPerMonth() const;
    /// Whether the slope is clearly more than noise.
    bool isSloped() const;
    /// Where the need jumped to another level, and by what factor.
    std::optional<Day> jumpDay() const;
    double jumpFactor() const;
};

inline constexpr std::chrono::days kShortestTrend{21};

} // namespace headroom
