#include "core/history/range_summary.h"

#include "core/history/incident_analysis.h"

namespace headroom {

double RangeSummary::coveragePct() const {
    const auto accounted = static_cast<double>(windows() + idle.count());
    return percentOf(accounted, accounted + lost.count());
}

double RangeSummary::runningMeanPct() const {
    const std::int32_t running = values.averaged + idle.count();
    return running > 0 && values.peaksOnly == 0 ? values.utilizationSumPct / running : kUnknown;
}

double RangeSummary::throttledMinutes() const {
    return values.timeStaged() > 0s ? minutesOf(values.timeThrottled()) : kUnknown;
}

double RangeSummary::usedCuMs() const {
    return windows() > 0 && values.peaksOnly == 0 ? values.usedCuMs : kUnknown;
}

Timepoints RangeSummary::timeUntold() const {
    const Timepoints toldWithoutWindows =
        std::max(Timepoints(0), values.timeStaged() + values.timeIn(Stage::Unknown) - Timepoints(windows()));
    return values.timeIn(Stage::Unknown) + lost - std::min(lost, toldWithoutWindows);
}

bool RangeSummary::hasBlindSpot() const {
    // A few lost windows cannot hide an incident worth a warning.
    constexpr int kToldPerUntold = 20;
    return timeUntold() > values.timeStaged() / kToldPerUntold;
}

const Incident* RangeSummary::worstIncident() const {
    const auto worst = std::ranges::min_element(incidents, &Incident::worseThan);
    return worst == incidents.end() ? nullptr : &*worst;
}

RangeSummary summarize(const History& history, TimeRange range) {
    RangeSummary summary;
    summary.range = range;
    summary.values = history.aggregate(range);
    const std::vector<SeriesRow> spikes = history.spikesIn(range);
    summary.pauseSpikes = std::ssize(spikes);
    summary.suspectedSpikes = std::ranges::count(spikes, Spike::Suspected, &SeriesRow::spike);
    summary.hasUnrecordedEnd = !history.lifecycle().unrecordedEndsIn(range.within(history.capacity().span)).empty();
    summary.spikesHidden = history.policy().hide;
    summary.derived = history.lifecycle().isDerivedIn(range);
    summary.incidents = incidentsIn(history.lifecycle().throttled, range);
    const Timepoints reach = kIncidentBreak + kOneTimepoint;
    summary.cutsIncident =
        !summary.incidents.empty() &&
        std::ranges::any_of(incidentsIn(history.lifecycle().throttled, {range.start - reach, range.end + reach}),
                            [&](const Incident& whole) {
                                return whole.range.overlaps(range) && whole.range.within(range) != whole.range;
                            });

    summary.endsThrottled =
        !summary.incidents.empty() && range.end >= history.capacity().span.end && openIncidentOf(history).has_value();

    const auto timeOf = [&](GapKind kind) -> Timepoints& {
        if (kind == GapKind::Lost)
            return summary.lost;
        return kind == GapKind::Idle ? summary.idle : summary.paused;
    };
    const TimeRange judged = range.within(history.capacity().span);
    const Presence& presence = summary.values.presence;
    summary.lost = presence.lost;
    summary.idle = presence.idle;
    const bool any = presence.windows > 0;
    timeOf(history.gapKindAt(judged.start)) += TimeRange{judged.start, any ? presence.first : judged.end}.length();
    if (any)
        timeOf(presence.gapAfter()) += judged.last() - presence.last;
    for (const PauseGap& pause : history.lifecycle().pauseGapsIn(judged)) {
        const Timepoints length = pause.gap.range.within(judged).length();
        timeOf(pause.summarizedAs) -= length;
        timeOf(pause.gap.kind) += length;
    }
    return summary;
}

} // namespace headroom
