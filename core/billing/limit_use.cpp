#include "core/billing/limit_use.h"

#include "core/history/incident_analysis.h"
#include "core/model/error.h"

#include <map>

namespace headroom {
namespace {

constexpr Timepoints kLimitCheckInterval = 5min;

/// Takes amounts by their time, and gives their sum over the 24 hours before each check of the limit.
class RollingDay {
public:
    explicit RollingDay(TimeRange range)
        : range_(TimeRange{range.start - kTimepointsPerDay, range.end}.widenedTo(kLimitCheckInterval)),
          amountsCuMs_(static_cast<std::size_t>(range_.length() / kLimitCheckInterval)) {}

    /// With the day before.
    TimeRange range() const { return range_; }

    void add(Timepoint at, double cuMs) { amountsCuMs_.at((at - range_.start) / kLimitCheckInterval) += cuMs; }

    std::vector<LimitUse::Point> points() const {
        const auto checksInDay = static_cast<std::size_t>(kTimepointsPerDay / kLimitCheckInterval);
        constexpr double kRoundingCuMs = 1e-3;
        std::vector<LimitUse::Point> points;
        double sumCuMs = 0;
        Timepoint start = range_.start;
        for (std::size_t check = 0; check < amountsCuMs_.size(); ++check, start += kLimitCheckInterval) {
            sumCuMs += amountsCuMs_[check];
            if (check < checksInDay)
                continue;
            sumCuMs -= amountsCuMs_[check - checksInDay];
            points.push_back(
                {.range = {start, start + kLimitCheckInterval}, .usedCuMs = sumCuMs > kRoundingCuMs ? sumCuMs : 0});
        }
        return points;
    }

private:
    TimeRange range_;
    std::vector<double> amountsCuMs_;
};

std::vector<LimitUse::Point> overagePointsIn(const History& history, TimeRange range) {
    RollingDay billed(range);
    std::map<Timepoint, double> limitsCuMs;
    for (const OverageBill& spell : overageBills(history, billed.range())) {
        history.forEachRow(spell.range, [&](const SeriesRow& row) {
            billed.add(row.window.start, row.billedCuMs());
            if (row.window.billingLimitCuMs > 0)
                limitsCuMs[row.window.start] = row.window.billingLimitCuMs;
        });
    }
    std::vector<LimitUse::Point> points = billed.points();
    for (LimitUse::Point& point : points) {
        if (const auto later = limitsCuMs.lower_bound(point.range.end); !limitsCuMs.empty())
            point.limitCuMs = (later == limitsCuMs.begin() ? later : std::prev(later))->second;
    }
    return points;
}

/// By OnDemandSummary events where a category has them, since only those have its limit; else by its operations.
std::map<std::string, std::vector<LimitUse::Point>> onDemandPointsIn(const History& history, TimeRange range) {
    constexpr Timepoints kLongestHold = 15min;
    std::map<std::string, std::vector<LimitUse::Point>> byCategory;
    for (const OnDemandSnapshot& snapshot : history.onDemandSnapshots().in(range)) {
        std::vector<LimitUse::Point>& points = byCategory[snapshot.category];
        const Timepoint at = timepointOf(snapshot.at);
        if (!points.empty())
            points.back().range.end = std::min(points.back().range.end, at);
        points.push_back(
            {.range = {at, at + kLongestHold}, .usedCuMs = snapshot.usedCuMs, .limitCuMs = snapshot.limitCuMs});
    }

    std::map<NameNumber, RollingDay> charged;
    history.charges().forEachOnDemand(RollingDay(range).range(), [&](const Charge& charge, NameNumber category) {
        if (isBillable(charge.kind))
            charged.try_emplace(category, range).first->second.add(charge.smoothing.start, charge.costCuMs);
    });
    for (const auto& [category, used] : charged)
        byCategory.try_emplace(std::string(history.names()->text(NameKind::Code, category)), used.points());
    return byCategory;
}

std::vector<LimitUse::Point> peaksBy(Timepoints step, std::span<const LimitUse::Point> points) {
    std::vector<LimitUse::Point> peaks;
    for (const LimitUse::Point& point : points) {
        const bool joinsLast =
            !peaks.empty() && peaks.back().range.length() < step && point.range.start < peaks.back().range.end + step;
        if (!joinsLast) {
            peaks.push_back(point);
            continue;
        }
        peaks.back().range.end = point.range.end;
        raiseTo(peaks.back().usedCuMs, point.usedCuMs);
        peaks.back().limitCuMs = point.limitCuMs;
    }
    return peaks;
}

} // namespace

std::vector<LimitUse> limitUsesIn(const History& history, TimeRange range, Timepoints step,
                                  const std::stop_token& stop) {
    std::vector<LimitUse> uses{{.points = peaksBy(step, overagePointsIn(history, range))}};
    throwIfStopped(stop);
    for (const auto& [category, points] : onDemandPointsIn(history, range))
        uses.push_back({.category = category, .points = peaksBy(step, points)});
    std::erase_if(uses, [](const LimitUse& use) {
        return std::ranges::none_of(use.points, [](const LimitUse::Point& point) { return point.usedCuMs > 0; });
    });
    return uses;
}

} // namespace headroom
