#include "core/history/overview.h"

#include "core/history/frame.h"
#include "core/history/patterns.h"

namespace headroom {
namespace {

constexpr int kPeakCount = 90;

std::vector<float> peaksPctOf(const History& history, TimeRange range) {
    std::vector<float> peaks(kPeakCount, kUnknownFloat);
    const auto placeOf = [&](Timepoint at) {
        return static_cast<std::size_t>(1.0 * (at - range.start) / range.length() * kPeakCount);
    };
    for (const Column& column : makeFrame(history, range, 2 * kPeakCount).columns) {
        const std::size_t first = placeOf(column.range.start);
        const std::size_t end = std::max(placeOf(column.range.end), first + 1);
        for (std::size_t place = first; place < end; ++place)
            raiseTo(peaks.at(place), column.values.peakPct);
    }
    return peaks;
}

auto severityOf(const CapacityOverview& overview) {
    const Aggregate& values = overview.values;
    return std::tuple(values.worstStage(), values.timeThrottled(), knownOr(overview.percentile95Pct, 0));
}

} // namespace

bool CapacityOverview::isWorseThan(const CapacityOverview& other) const {
    return severityOf(*this) > severityOf(other);
}

CapacityOverview overviewOf(const History& history, std::chrono::days period) {
    CapacityOverview overview{.capacity = history.capacity(), .lastStatus = history.lifecycle().lastStatus};
    const TimeRange span = overview.capacity.span;
    const std::optional<SeriesRow> last = history.rowAt(span.last());
    if (!last)
        return overview;
    const TimeRange range = TimeRange{span.end - std::chrono::duration_cast<Timepoints>(period), span.end}.within(span);
    overview.values = history.aggregate(range);
    overview.percentile95Pct = percentile95Pct(history, range);
    overview.lastStage = last->isPauseSpike() ? Stage::Unknown : last->stage;
    overview.lastDebtMinutes = capacityMinutesOf(last->window.pctOfBudget(last->window.debtCuMs));
    overview.peaksPct = peaksPctOf(history, range);
    return overview;
}

} // namespace headroom
