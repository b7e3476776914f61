#include "core/history/lifecycle.h"

#include "core/analysis/balance.h"
#include "core/analysis/time_lookup.h"
#include "core/history/state_limits.h"
#include "core/storage/operations/charge_table.h"
#include "core/storage/restart_spans.h"
#include "core/storage/state_table.h"
#include "core/storage/summary_table.h"
#include "core/storage/window_table.h"

namespace headroom {
namespace {

Timepoint startOfRun(const SignsRun& run) {
    return run.range.start;
}

StageSigns signsOfDeferred(std::span<const KeyWindow> keys, std::size_t index) {
    const Window* before = index > 0 ? &keys[index - 1].window : nullptr;
    const Window* after = index + 1 < keys.size() ? &keys[index + 1].window : nullptr;
    StageSigns signs = stageSignsOf(keys[index].window);
    if (showsPaidOverage(before, keys[index].window, after))
        signs.payment = OveragePayment::Inferred;
    return signs;
}

/// The stored runs, with one for each deferred window.
std::vector<SignsRun> runsOfAllWindows(const DayLandmarks& stored, SkuFamily family) {
    std::vector<SignsRun> runs = stored.runs;
    for (std::size_t i = 0; i < stored.keyWindows.size(); ++i) {
        if (stored.keyWindows[i].deferred)
            runs.push_back({TimeRange::of(stored.keyWindows[i].window.start), signsOfDeferred(stored.keyWindows, i)});
    }
    std::ranges::inplace_merge(runs, runs.begin() + std::ssize(stored.runs), {}, startOfRun);
    for (SignsRun& run : runs) {
        if (run.signs.payment == OveragePayment::Inferred && !isBilledAsF(family))
            run.signs.payment = OveragePayment::None;
    }
    return runs;
}

std::vector<TimeRange> holesBetween(std::span<const SignsRun> runs) {
    std::vector<TimeRange> holes;
    Timepoint start = kPlausibleTime.start;
    for (const SignsRun& run : runs) {
        if (start < run.range.start)
            holes.push_back({start, run.range.start});
        start = run.range.end;
    }
    holes.push_back({start, kPlausibleTime.end + kOneTimepoint});
    return holes;
}

std::vector<SeriesRow> deferredRows(std::span<const KeyWindow> keys, std::span<const Spike> spikes,
                                    std::span<const SignsRun> runs, const StateLog& states) {
    std::vector<SeriesRow> rows;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (!keys[i].deferred)
            continue;
        const Window& window = keys[i].window;
        const SignsRun& run = *std::ranges::lower_bound(runs, window.start, {}, startOfRun);
        rows.push_back({.window = window, .stage = stageOf(run.signs, states.at(window.start)), .spike = spikes[i]});
    }
    return rows;
}

/// Splits runs, which come in order, where the State changes.
class StageWalk {
public:
    explicit StageWalk(const StateLog& states) : ahead_(states.within({Timepoint::min(), Timepoint::max()})) {}

    void addStagesOf(const SignsRun& run, std::vector<StageRun>& stages) {
        for (Timepoint start = run.range.start; start < run.range.end;) {
            for (; !ahead_.empty() && ahead_.front().since <= start; ahead_ = ahead_.subspan(1))
                condition_ = ahead_.front();
            const Timepoint end = ahead_.empty() ? run.range.end : std::min(run.range.end, ahead_.front().since);
            extend(stages, {{start, end}, stageOf(run.signs, condition_)});
            start = end;
        }
    }

private:
    std::span<const Condition> ahead_;
    Condition condition_{};
};

/// Throttling whose windows are all lost, but whose start and end are told by State events.
std::vector<StageRun> throttlingInHoles(const StateLog& events, std::span<const TimeRange> holes, TimeRange span) {
    std::vector<StageRun> runs;
    const std::span<const Condition> all = events.within(span);
    for (std::size_t i = 1; i < all.size(); ++i) {
        const Condition& condition = all[i - 1];
        const Condition& next = all[i];
        const TimeRange range{condition.since, next.since};
        const bool endIsTold = !next.resumed && stageOf(next) != stageOf(condition);
        if (!isThrottled(stageOf(condition)) || !endIsTold || range.empty() || range.length() > kTimepointsPerDay)
            continue;
        const auto hole = itemsReaching(holes, range, std::identity());
        if (hole.size() == 1 && range.within(hole.front()) == range)
            runs.push_back({range, stageOf(condition)});
    }
    return runs;
}

std::vector<Resize> resizesOf(std::span<const SizeChange> sizes) {
    std::vector<Resize> resizes;
    for (std::size_t i = 1; i < sizes.size(); ++i) {
        if (sizes[i].baseCu != sizes[i - 1].baseCu)
            resizes.push_back({.at = sizes[i].at, .fromCu = sizes[i - 1].baseCu, .toCu = sizes[i].baseCu});
    }
    return resizes;
}

LastStatus lastStatusOf(const Lifecycle& life, const PauseSources& sources, TimeRange span) {
    const StateLog& events = sources.states;
    const Condition latest = events.at(kPlausibleTime.end);
    if (latest.deleted && latest.since + kNeighbourReach >= span.last())
        return LastStatus::Deleted;
    if (life.pauses.empty() || life.pauses.back().at < span.last()) {
        const auto last = life.deferredIn(TimeRange::of(span.last()));
        return !last.empty() && last.front().spike == Spike::Suspected ? LastStatus::MaybePaused : LastStatus::Running;
    }
    const Pause& pause = life.pauses.back();
    const TimeRange later{pause.at + kOneTimepoint, kPlausibleTime.end};
    const bool hasNewActivation = !sources.restartSpans.empty() && later.contains(sources.restartSpans.back().end);
    // Operations that the pause stopped may be charged a little after it.
    const bool hasWorked = hasNewActivation || std::ranges::any_of(events.within(later), &Condition::overloaded) ||
                           sources.firstChargeIn({pause.at + kNeighbourReach, later.end});
    if (pause.evidence == Pause::Evidence::Reset || hasWorked)
        return LastStatus::Running; // Its windows are missing.
    const bool isResumed = !latest.paused && (latest.since > pause.at || (latest.resumed && latest.since == pause.at));
    return isResumed ? LastStatus::Resumed : LastStatus::Paused;
}

} // namespace

Lifecycle Lifecycle::load(Store& store, const Capacity& capacity, SpikePolicy policy) {
    const WindowTable windows(store.database(), capacity.key);
    const ChargeTable charges(store.database(), capacity.key);
    const SummaryTable summaries(store.database(), capacity.key);
    const DayLandmarks stored = summaries.landmarks();
    const StateLog events = StateTable(store.database(), capacity.key).log();
    const SkuFamily family = familyOf(capacity.sku);
    const std::vector<SignsRun> runs = runsOfAllWindows(stored, family);
    const std::vector<TimeRange> holes = holesBetween(runs);
    const std::vector<TimeRange> restarts = restartSpans(DailySums(store.database(), capacity.key).activations());

    const auto firstCharge = [&](TimeRange range) { return charges.firstCostIn(range); };
    const PauseSources sources{.windows = windows,
                               .keyWindows = stored.keyWindows,
                               .holes = holes,
                               .states = events,
                               .restartSpans = restarts,
                               .firstChargeIn = firstCharge,
                               .family = family,
                               .spikeLimitPct = policy.limitPct};
    FoundPauses found = findPauses(sources);
    LimitedStates limited =
        limitStates({.states = events, .runs = runs, .pauses = found.pauses, .windows = windows, .charges = charges});

    Lifecycle life;
    life.states = std::move(limited.states);
    life.unrecordedEnds = std::move(limited.unrecordedEnds);
    life.pauses = std::move(found.pauses);
    life.pauseGaps = std::move(found.gaps);
    life.deferred = deferredRows(stored.keyWindows, found.spikes, runs, life.states);
    StageWalk walk(life.states);
    for (const SignsRun& run : runs) {
        const bool isHidden = policy.hide && std::ranges::any_of(life.deferredIn(run.range), &SeriesRow::isPauseSpike);
        if (!isHidden)
            walk.addStagesOf(run, life.stages);
    }
    const auto recordedRuns = std::ssize(life.stages);
    std::ranges::copy(throttlingInHoles(life.states, holes, capacity.span), std::back_inserter(life.stages));
    std::ranges::inplace_merge(life.stages, life.stages.begin() + recordedRuns, {},
                               [](const StageRun& run) { return run.range.start; });
    std::ranges::copy_if(life.stages, std::back_inserter(life.throttled), isThrottled, &StageRun::stage);
    life.resizes = resizesOf(stored.sizes);
    life.derivedDays = summaries.days(true);
    life.lastStatus = lastStatusOf(life, sources, capacity.span);
    return life;
}

Timepoint Lifecycle::pauseFrom(Timepoint timepoint) const {
    const auto pause = std::ranges::lower_bound(pauses, timepoint, {}, &Pause::at);
    return pause == pauses.end() ? kPlausibleTime.end + 2 * kTimepointsPerDay : pause->at;
}

double Lifecycle::sizeAt(Timepoint timepoint, double latestCu) const {
    const auto next = std::ranges::upper_bound(resizes, timepoint, {}, &Resize::at);
    return next == resizes.end() ? latestCu : next->fromCu;
}

std::optional<double> Lifecycle::largestScheduledCu(TimeRange range) const {
    const TimeRange lastWeek{range.end - std::chrono::weeks(1), range.end};
    const TimeRange weekBefore{lastWeek.start - std::chrono::weeks(1), lastWeek.start};
    const std::span<const Resize> latest = resizesIn(lastWeek.within(range));
    const bool recurs =
        weekBefore.start < range.start ? resizesIn(range).size() > 2 : resizesIn(weekBefore).size() >= 2;
    if (latest.size() < 2 || !recurs)
        return std::nullopt;
    return std::ranges::max(latest, {}, &Resize::toCu).toCu;
}

bool Lifecycle::isDerivedIn(TimeRange range) const {
    return std::ranges::any_of(derivedDays, [&](Day day) { return TimeRange::of(day).overlaps(range); });
}

std::span<const Resize> Lifecycle::resizesIn(TimeRange range) const {
    return itemsAt<Resize>(resizes, range, &Resize::at);
}

std::span<const Pause> Lifecycle::pausesIn(TimeRange range) const {
    return itemsAt<Pause>(pauses, range, &Pause::at);
}

std::span<const SeriesRow> Lifecycle::deferredIn(TimeRange range) const {
    return itemsAt<SeriesRow>(deferred, range, [](const SeriesRow& row) { return row.window.start; });
}

std::span<const Timepoint> Lifecycle::unrecordedEndsIn(TimeRange range) const {
    return itemsAt<Timepoint>(unrecordedEnds, range, std::identity());
}

std::span<const StageRun> Lifecycle::stagesIn(TimeRange range) const {
    return itemsReaching<StageRun>(stages, range, &StageRun::range);
}

std::span<const PauseGap> Lifecycle::pauseGapsIn(TimeRange range) const {
    return itemsReaching<PauseGap>(pauseGaps, range, [](const PauseGap& pause) { return pause.gap.range; });
}

} // namespace headroom
