#pragma once

#include "core/history/consumers.h"
#include "core/planning/growth/futures.h"

namespace headroom {

/// When a capacity will start to throttle, if its load goes on as it has.
struct GrowthForecast {
    enum class Finding : std::uint8_t {
        TooLittleHistory,
        NoTrend,
        Falling,
        Growing,
        /// Usual days of the last weeks needed more than it has, whatever the trend.
        TooSmallAlready,
    };

    /// The first and the last week without a one-off.
    struct Growth {
        Ranking before;
        Ranking now;
    };

    Capacity capacity;
    /// What it rests on.
    TimeRange range{};
    DailyNeeds needs{};
    Finding finding = Finding::TooLittleHistory;
    std::optional<Trend> trend{};
    DayRange throttlesFrom{};
    /// The same on twice the size.
    DayRange onNextSize{};
    std::vector<WeekAhead> weeks{};
    std::optional<Growth> growth{};
    /// Whether capacity overage is on, so that it would bill and not throttle.
    bool paysOverage = false;
    /// Whether work was rejected for over a day in all, and so is missing from the needs.
    bool hasRejections = false;
    /// As recorded in the last two weeks, one-offs and the last part of a day included.
    Timepoints throttledLately{};
    bool endsThrottled = false;

    static GrowthForecast of(const History& history, TimeRange range, const QTimeZone& zone,
                             const std::stop_token& stop = {});

    bool isGrowing() const { return trend && trend->isSloped() && trend->compound.slope > 0; }
    /// How many days at the end were all one-offs. They may be a new level.
    std::size_t lastUnusualDays() const;
};

/// What a forecast rests on, unless a range is chosen: the last three months.
TimeRange usualForecastRange(TimeRange span);
/// With `range` in view, it rests on the three months up to its end, or on a longer range that was chosen.
TimeRange rangeToForecastOn(TimeRange range, TimeRange span);

} // namespace headroom
