#include "core/history/landmarks.h"

#include "core/storage/state_table.h"
#include "core/storage/summary_table.h"
#include "core/storage/window_table.h"

namespace headroom {
namespace {

Timepoint startOfRow(const SeriesRow& row) {
    return row.window.start;
}

std::optional<SeriesRow> judge(const WindowTable& windows, Timepoint at, const StateLog& states, double limitPct) {
    const auto usageOf = [](const std::optional<Window>& window) { return window ? window->usedCuMs : kUnknown; };
    const auto window = windows.firstIn(TimeRange::of(at));
    if (!window)
        return std::nullopt;
    const Timepoint next = at + kOneTimepoint;
    const SpikeContext context{usageOf(windows.lastIn({at - kNeighbourReach, at})),
                               usageOf(windows.firstIn({next, next + kNeighbourReach})), states.pausedAround(at)};
    return SeriesRow{*window, stageOf(*window, states.at(at)), isPauseSpike(*window, context, limitPct)};
}

std::vector<PauseGap> findPauseGaps(const WindowTable& windows, const std::vector<Timepoint>& pauses,
                                    const StateLog& states) {
    std::vector<PauseGap> gaps;
    for (const Timepoint pause : pauses) {
        // The window that a pause bills may be the one after its event.
        const auto before = windows.lastIn({kPlausibleTime.start, pause + 2 * kOneTimepoint});
        const auto after = before ? windows.firstIn({before->start + kOneTimepoint, kPlausibleTime.end}) : std::nullopt;
        if (!after)
            continue;
        const TimeRange rest{std::max(pause, before->start + kOneTimepoint), after->start};
        const auto later = states.within({pause + kOneTimepoint, rest.end});
        const auto resume = std::ranges::find(later, false, &Condition::paused);
        const Timepoint resumed = resume == later.end() ? rest.end : std::max(resume->since, rest.start);

        // A later pause in the same gap takes over from an earlier one.
        while (!gaps.empty() && gaps.back().gap.range.start >= rest.start)
            gaps.pop_back();
        if (!gaps.empty())
            gaps.back().gap.range.end = std::min(gaps.back().gap.range.end, rest.start);
        for (const Gap& gap : {Gap{{rest.start, resumed}, GapKind::Paused}, Gap{{resumed, rest.end}, GapKind::Idle}}) {
            if (!gap.range.empty())
                gaps.push_back({gap, Presence::of(*before).gapAfter()});
        }
    }
    return gaps;
}

} // namespace

Landmarks Landmarks::load(Store& store, CapacityKey capacity, SpikePolicy policy) {
    const WindowTable windows(store.database(), capacity);
    DayLandmarks stored = SummaryTable(store.database(), capacity).landmarks();
    Landmarks all;
    all.states = StateTable(store.database(), capacity).log();
    all.throttled = std::move(stored.throttled);
    all.derivedDays = SummaryTable(store.database(), capacity).days(true);

    std::vector<Timepoint>& pauses = all.pauses;
    for (const Timepoint at : stored.spikeCandidates) {
        const auto row = judge(windows, at, all.states, policy.limitPct);
        if (!row)
            continue;
        all.candidates.push_back(*row);
        if (row->pauseSpike)
            pauses.push_back(at);
        if (isThrottled(row->stage) && !(row->pauseSpike && policy.hide))
            all.throttled.push_back({TimeRange::of(at), row->stage});
    }
    std::ranges::sort(all.throttled, {}, [](const ThrottledRun& run) { return run.range.start; });

    for (const Condition& condition : all.states.within(kPlausibleTime)) {
        const auto billed = all.candidatesIn({condition.since, condition.since + 2 * kOneTimepoint});
        if (condition.paused && std::ranges::none_of(billed, &SeriesRow::pauseSpike))
            pauses.push_back(condition.since);
    }
    std::ranges::sort(pauses);
    all.pauseGaps = findPauseGaps(windows, pauses, all.states);

    for (std::size_t i = 1; i < stored.sizes.size(); ++i) {
        if (stored.sizes[i].baseCu != stored.sizes[i - 1].baseCu)
            all.resizes.push_back({stored.sizes[i].at, stored.sizes[i - 1].baseCu, stored.sizes[i].baseCu});
    }
    return all;
}

Timepoint Landmarks::pauseFrom(Timepoint timepoint) const {
    const auto pause = std::ranges::lower_bound(pauses, timepoint);
    return pause == pauses.end() ? kPlausibleTime.end + 2 * kTimepointsPerDay : *pause;
}

double Landmarks::sizeAt(Timepoint timepoint, double latestCu) const {
    const auto next = std::ranges::upper_bound(resizes, timepoint, {}, &Resize::at);
    return next == resizes.end() ? latestCu : next->fromCu;
}

bool Landmarks::isDerivedIn(TimeRange range) const {
    return std::ranges::any_of(derivedDays, [&](Day day) { return TimeRange::of(day).overlaps(range); });
}

std::span<const SeriesRow> Landmarks::candidatesIn(TimeRange range) const {
    const auto first = std::ranges::lower_bound(candidates, range.start, {}, startOfRow);
    return {first, std::ranges::lower_bound(first, candidates.end(), range.end, {}, startOfRow)};
}

std::span<const PauseGap> Landmarks::pauseGapsIn(TimeRange range) const {
    const auto first =
        std::ranges::partition_point(pauseGaps, [&](const PauseGap& p) { return p.gap.range.end <= range.start; });
    return {first, std::partition_point(first, pauseGaps.end(),
                                        [&](const PauseGap& p) { return p.gap.range.start < range.end; })};
}

} // namespace headroom
