#include "core/billing/running_time.h"

#include "core/history/consumers.h"
#include "core/history/range_summary.h"
#include "core/model/calendar.h"
#include "core/model/text.h"

namespace headroom {
namespace {

/// What is priced of a capacity, whatever the period.
TimeRange pricedTimeOf(const History& history, const Accounts& accounts) {
    const TimeRange data = spanOfAllData(history);
    if (data.empty())
        return {};
    TimeRange priced = monthOf(data.start, accounts.zone).joined(monthOf(data.last(), accounts.zone));
    priced.end = std::clamp(timepointOf(accounts.now), data.end, priced.end);
    return priced;
}

/// The time before a State event says that it was created, if one does.
TimeRange timeBeforeCreation(const History& history) {
    const std::vector<StateChange> changes = history.stateChanges();
    if (changes.empty() || !equalsIgnoringCase(changes.front().reason, "Created"))
        return {};
    return {kPlausibleTime.start, timepointOf(changes.front().at)};
}

/// What State events and a last pause say of the time before the first timepoint, and after the last.
std::vector<TimeRange> stoppedOutsideTimepoints(const History& history, TimeRange period) {
    const Lifecycle& life = history.lifecycle();
    const TimeRange span = history.capacity().span;
    std::vector<TimeRange> told;
    const std::span<const Condition> conditions = life.states.within(kPlausibleTime);
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        Timepoint end = i + 1 < conditions.size() ? conditions[i + 1].since : kPlausibleTime.end;
        // Its resume was lost if timepoints follow.
        if (conditions[i].since + kNeighbourReach < span.last())
            end = std::min(end, span.start);
        if (conditions[i].paused || conditions[i].deleted)
            told.push_back({conditions[i].since, end});
    }
    if (life.lastStatus == LastStatus::Paused)
        told.push_back({life.pauses.back().at + kOneTimepoint, kPlausibleTime.end});
    if (span.empty() || period.start < span.start)
        told.push_back(timeBeforeCreation(history));

    std::vector<TimeRange> stopped;
    for (const TimeRange part : told)
        stopped.append_range(partsOutside(part, std::array{span}));
    return stopped;
}

/// In the order of their starts.
std::vector<TimeRange> stoppedTimeIn(const History& history, TimeRange period) {
    const bool isRecorded = period.within(history.capacity().span) == period;
    std::vector<TimeRange> stopped = isRecorded ? std::vector<TimeRange>() : stoppedOutsideTimepoints(history, period);
    for (const PauseGap& pause : history.lifecycle().pauseGapsIn(period)) {
        if (pause.gap.kind == GapKind::Paused)
            stopped.push_back(pause.gap.range);
    }
    std::ranges::sort(stopped, {}, &TimeRange::start);
    return stopped;
}

/// Cuts a range at each resize.
std::vector<RunningSpan> spansBySize(const History& history, TimeRange range) {
    const Lifecycle& life = history.lifecycle();
    std::vector<RunningSpan> spans{
        {.range = range, .baseCu = life.sizeAt(range.start, latestCuOf(history.capacity()))}};
    for (const Resize& resize : life.resizesIn({range.start + kOneTimepoint, range.end})) {
        spans.back().range.end = resize.at;
        spans.push_back({.range = {resize.at, range.end}, .baseCu = resize.toCu});
    }
    return spans;
}

} // namespace

RunningTime RunningTime::of(const History& history, TimeRange period, const Accounts& accounts) {
    const TimeRange recorded = history.capacity().span;
    const TimeRange past = period.within({kPlausibleTime.start, std::max(recorded.end, timepointOf(accounts.now))});
    const TimeRange priced =
        period.within(recorded) == period ? period : period.within(pricedTimeOf(history, accounts));
    RunningTime time{.unpriced = std::max(Timepoints(0), past.length() - priced.length())};
    if (priced.empty())
        return time;

    for (const TimeRange running : partsOutside(priced, stoppedTimeIn(history, priced)))
        time.spans.append_range(spansBySize(history, running));
    time.paused = priced.length() - time.length();

    const bool hasLostTime = priced.overlaps(recorded) && summarize(history, priced).lost > 0s;
    for (const RunningSpan& span : time.spans) {
        Timepoints assumed = span.range.length() - span.range.within(recorded).length();
        if (hasLostTime && span.range.overlaps(recorded))
            assumed += summarize(history, span.range).lost;
        time.assumed += assumed;
        time.assumedCuMs += budgetCuMsOf(span.baseCu) * assumed.count();
    }
    return time;
}

Timepoints RunningTime::length() const {
    Timepoints sum{};
    for (const RunningSpan& span : spans)
        sum += span.range.length();
    return sum;
}

double RunningTime::cuMs() const {
    double sum = 0;
    for (const RunningSpan& span : spans)
        sum += span.cuMs();
    return sum;
}

TimeRange spanOfAllData(const History& history) {
    const Capacity& capacity = history.capacity();
    const TimeRange load = capacity.extent().empty() ? spanOfAllLoad(history) : capacity.extent();
    return load.joined(history.onDemandSnapshots().span()).joined(history.charges().onDemandStarts());
}

TimeRange spanOfAllData(std::span<const Capacity> capacities, const Accounts& accounts) {
    TimeRange all;
    for (const Capacity& capacity : capacities)
        all = all.joined(spanOfAllData(accounts.historyOf(capacity)));
    return all;
}

} // namespace headroom
