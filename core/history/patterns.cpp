#include "core/history/patterns.h"

#include <map>

namespace headroom {

std::vector<HourCell> hourCells(const History& history, TimeRange range, const QTimeZone& zone) {
    const Timepoints quarter = kWorkloadBucketWidth;
    std::vector<HourCell> cells;
    Timepoint knownUntil;
    for (const Aggregate& bucket : history.aggregatesBy(quarter, range.widenedTo(quarter))) {
        const Timepoint start = alignDown(bucket.presence.first, quarter);
        if (start >= knownUntil) { // Asking the zone is slow, so it is asked once an hour.
            const QDateTime local = dateTimeOf(start, zone);
            const Timepoint hourStart = start - Timepoints(2 * local.time().minute());
            knownUntil = hourStart + 4 * quarter;
            if (cells.empty() || cells.back().date != local.date() || cells.back().hour != local.time().hour())
                cells.push_back({local.date(), local.time().hour(), {hourStart, knownUntil}, {}});
            cells.back().range.end = knownUntil;
        }
        const TimeRange whole{start, start + quarter};
        cells.back().values.append(whole.within(range) == whole ? bucket : history.aggregate(whole.within(range)));
    }
    return cells;
}

std::vector<WeekFloor> weeklyFloors(const History& history, const QTimeZone& zone) {
    std::map<QDate, std::vector<double>> hoursByMonday;
    for (const HourCell& cell : hourCells(history, history.capacity().span, zone)) {
        if (isKnown(cell.values.backgroundPct))
            hoursByMonday[cell.date.addDays(1 - cell.date.dayOfWeek())].push_back(cell.values.backgroundPct);
    }
    std::vector<WeekFloor> floors;
    for (auto& [monday, hours] : hoursByMonday) {
        std::ranges::sort(hours);
        const TimeRange week{timepointOf(instantOf(monday.startOfDay(zone))),
                             timepointOf(instantOf(monday.addDays(7).startOfDay(zone)))};
        floors.push_back({week.within(history.capacity().span), hours[hours.size() / 2]});
    }
    return floors;
}

double percentile95Pct(const History& history, TimeRange range) {
    const std::int64_t count = history.aggregate(range).averaged;
    if (count == 0)
        return kUnknown;
    constexpr int kOneInTwenty = 20;
    const std::int64_t above = count / kOneInTwenty;
    const Timepoints width = kBucketWidths.front();
    const TimeRange whole = range.shrunkTo(width);
    const std::vector<Aggregate> buckets = history.aggregatesBy(width, whole);

    // Once more than `above` windows are known to reach some level, buckets that stay below it cannot matter.
    std::vector<std::pair<float, std::int32_t>> lows;
    for (const Aggregate& bucket : buckets) {
        if (bucket.averaged > 0)
            lows.emplace_back(bucket.lowPct, bucket.averaged);
    }
    std::ranges::sort(lows, std::greater());
    double levelPct = 0;
    for (std::int64_t reached = 0; const auto& [lowPct, windows] : lows) {
        reached += windows;
        if (reached > above) {
            constexpr double kFloatRounding = 1e-6;
            levelPct = lowPct * (1 - kFloatRounding);
            break;
        }
    }
    std::vector<TimeRange> parts{{range.start, whole.start}, {whole.end, range.end}, {}};
    for (const Aggregate& bucket : buckets) {
        const Timepoint start = alignDown(bucket.presence.first, width);
        if (!(bucket.peakPct >= levelPct))
            continue;
        if (parts.back().end == start)
            parts.back().end += width;
        else
            parts.push_back({start, start + width});
    }
    std::vector<double> highest;
    for (const TimeRange part : parts) {
        history.forEachRow(part, [&](const SeriesRow& row) {
            if (history.counts(row) && row.window.source != Source::AppPeaks && row.window.utilizationPct() >= levelPct)
                highest.push_back(row.window.utilizationPct());
        });
    }
    std::ranges::nth_element(highest, highest.begin() + above, std::greater());
    return highest.at(static_cast<std::size_t>(above));
}

} // namespace headroom
