#include "core/history/pauses.h"

#include "core/analysis/balance.h"
#include "core/storage/window_table.h"

#include <map>

namespace headroom {
namespace {

using Evidence = Pause::Evidence;

class PauseFinder {
public:
    explicit PauseFinder(const PauseSources& sources) : sources_(sources) {}

    /// Windows come first, because recorded figures outrank events.
    FoundPauses find() {
        FoundPauses found;
        found.spikes = judgeSpikes();
        if (mayPause(sources_.family))
            addResets(found.spikes);
        for (const Condition& condition : sources_.states.within(kPlausibleTime)) {
            if (condition.paused)
                addPauseEvent(condition.since);
            else if (condition.resumed)
                addResumeEvent(condition.since);
        }
        for (const TimeRange span : sources_.restartSpans)
            addActivation(span);

        for (const auto& [at, evidence] : pauses_) {
            const std::optional<Window> last = sources_.windows.lastIn({kPlausibleTime.start, at + kOneTimepoint});
            const Pause pause{.at = at, .evidence = evidence};
            const bool followsPause = last && !found.pauses.empty() && found.pauses.back().at >= last->start;
            found.pauses.push_back(last && !followsPause ? withBill(pause, *last) : pause);
            if (last && evidence != Evidence::Reset)
                addGaps(found.gaps, at, *last);
        }
        return found;
    }

private:
    using Pauses = std::map<Timepoint, Evidence>;

    std::vector<Spike> judgeSpikes() {
        const std::span<const KeyWindow> keys = sources_.keyWindows;
        std::vector<Spike> spikes(keys.size(), Spike::None);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (!keys[i].deferred)
                continue;
            const Window& window = keys[i].window;
            const SpikeContext context{.before = i > 0 ? &keys[i - 1].window : nullptr,
                                       .after = i + 1 < keys.size() ? &keys[i + 1].window : nullptr,
                                       .pauseEvent = awaitsBill(window.start),
                                       .newActivation = activationEndsAt(window.start),
                                       .skuMayPause = mayPause(sources_.family)};
            spikes[i] = judgeSpike(window, context, sources_.spikeLimitPct);
            if (spikes[i] == Spike::Pause)
                pauses_[window.start] = Evidence::Spike;
        }
        return spikes;
    }

    /// Whether a pause event has just come, and neither its spike nor a resume has.
    bool awaitsBill(Timepoint at) const {
        std::optional<Timepoint> event;
        for (const Condition& condition : sources_.states.within({at - kNeighbourReach, at + kOneTimepoint})) {
            if (condition.paused)
                event = condition.since;
            else if (condition.since < at && !condition.overloaded())
                event.reset();
        }
        return event && pauses_.lower_bound(*event) == pauses_.end();
    }

    bool activationEndsAt(Timepoint at) const {
        const auto span = std::ranges::upper_bound(sources_.restartSpans, at, {}, &TimeRange::end);
        return span != sources_.restartSpans.end() && span->start <= at + kOneTimepoint;
    }

    static Timepoint timeOfReset(const Window& before, const Window& after) {
        if (isBill(after))
            return after.start;
        return std::min(before.start + kOneTimepoint, after.start - kOneTimepoint);
    }

    /// Load is in its own lines, so usage without any can only be a pause's bill, however small it is.
    static bool isBill(const Window& window) {
        constexpr double kLeastBudgetShare = 0.1;
        return window.usedCuMs > window.budgetCuMs() * kLeastBudgetShare && window.linePct[kDelayLine] == 0;
    }

    void addResets(const std::vector<Spike>& spikes) {
        const std::span<const KeyWindow> keys = sources_.keyWindows;
        for (std::size_t i = 1; i < keys.size(); ++i) {
            const Window& before = keys[i - 1].window;
            const Window& after = keys[i].window;
            const bool areLoad = spikes[i - 1] == Spike::None && spikes[i] == Spike::None;
            if (keys[i].followsPrevious && areLoad && showsReset(before, after))
                pauses_[timeOfReset(before, after)] = Evidence::Reset;
        }
    }

    /// The time without windows that a pause at `at` leads into; empty if the next timepoint is recorded.
    TimeRange holeAfter(Timepoint at) const {
        const auto hole = std::ranges::upper_bound(sources_.holes, at, {}, &TimeRange::end);
        if (hole != sources_.holes.end() && hole->start <= at + kOneTimepoint)
            return *hole;
        return {at + kOneTimepoint, at + kOneTimepoint};
    }

    /// A pause makes a longer hole than a lost event does.
    std::optional<TimeRange> longestHoleIn(TimeRange range) const {
        std::optional<TimeRange> longest;
        auto hole = std::ranges::upper_bound(sources_.holes, range.start, {}, &TimeRange::end);
        for (; hole != sources_.holes.end() && hole->start < range.end; ++hole) {
            if (!longest || hole->length() > longest->length())
                longest = *hole;
        }
        return longest;
    }

    /// The last known pause that lies in a range, or whose hole reaches into it.
    std::optional<Pauses::iterator> pauseReaching(TimeRange range) {
        const auto later = pauses_.lower_bound(range.end);
        if (later == pauses_.begin())
            return std::nullopt;
        const auto pause = std::prev(later);
        return holeAfter(pause->first).end >= range.start ? std::optional(pause) : std::nullopt;
    }

    bool isResumedIn(TimeRange range) const {
        return !std::ranges::all_of(sources_.states.within(range), &Condition::paused);
    }

    void addPauseEvent(Timepoint since) {
        const TimeRange reach{since, since + kNeighbourReach + kOneTimepoint};
        if (const auto known = pauseReaching(reach)) {
            const auto [at, evidence] = **known;
            if (evidence == Evidence::Reset) {
                pauses_.erase(*known);
                pauses_[holeAfter(at).contains(since) ? since : at] = Evidence::Event;
                return;
            }
            if (!isResumedIn({at + kOneTimepoint, since}))
                return;
        }
        // Where the windows simply go on, nothing was stopped.
        const auto hole = longestHoleIn(reach);
        if (!hole)
            return;
        // Nothing is owed after a pause, so a spike that ends its hole is its own bill, come late.
        const auto next = pauses_.find(hole->end);
        const bool isBilledLate = next != pauses_.end() && next->second == Evidence::Spike &&
                                  !isResumedIn({since + kOneTimepoint, hole->end});
        if (!isBilledLate)
            pauses_.try_emplace(std::max(since, hole->start), Evidence::Event);
    }

    /// A resume proves a pause whose own signs were lost.
    void addResumeEvent(Timepoint since) {
        const TimeRange reach{since - kNeighbourReach, since + kOneTimepoint};
        // It does not tell when the pause began, so a long hole may as well be lost.
        const auto evidenceFrom = [&](Timepoint at) {
            return since - at <= kTimepointsPerDay ? Evidence::Event : Evidence::Reset;
        };
        if (const auto known = pauseReaching(reach)) {
            (*known)->second = std::min((*known)->second, evidenceFrom((*known)->first));
            return;
        }
        const auto hole = longestHoleIn(reach);
        if (hole && hole->start > kPlausibleTime.start)
            pauses_.try_emplace(hole->start, evidenceFrom(hole->start));
    }

    void addActivation(TimeRange span) {
        const Timepoint lastOfOld = span.start - kOneTimepoint;
        if (const auto known = pauseReaching({lastOfOld, span.end})) {
            const auto [at, evidence] = **known;
            // Operations show that it ran on while the windows were lost.
            if (evidence != Evidence::Spike && at < lastOfOld && holeAfter(at).contains(lastOfOld)) {
                pauses_.erase(*known);
                pauses_[lastOfOld] = evidence;
            }
            return;
        }
        if (const auto hole = span.empty() ? std::nullopt : longestHoleIn(span)) {
            pauses_.try_emplace(std::max(span.start, hole->start), Evidence::Reset);
            return;
        }
        // Recorded windows would have shown a restart that left no hole.
        const auto first = sources_.windows.firstIn(TimeRange::of(span.end));
        if (!first || first->source == Source::Derived)
            pauses_.try_emplace(lastOfOld, Evidence::Reset);
    }

    /// `last` is the last window up to the pause.
    Pause withBill(Pause pause, const Window& last) const {
        const bool hasSpike = pause.evidence == Evidence::Spike;
        if (hasSpike || (last.start == pause.at && isBill(last))) {
            const auto before = sources_.windows.lastIn({pause.at - kNeighbourReach, pause.at});
            const double debtCuMs = before ? knownOr(debtAfter(*before, pause.at - before->start), 0) : 0;
            const double billedDebtCuMs = std::min(debtCuMs, last.usedCuMs);
            pause.billCuMs = last.usedCuMs;
            pause.bookedCuMs = hasSpike ? last.usedCuMs - billedDebtCuMs : -billedDebtCuMs;
            return pause;
        }
        const Timepoints elapsed = std::max(pause.at - last.start, kOneTimepoint);
        const double bookedCuMs = owedCuMs(last, kBackgroundRejectionLine) - knownOr(last.debtCuMs, 0);
        pause.bookedCuMs = std::max(bookedCuMs - elapsed.count() * last.usedCuMs, 0.0);
        pause.billCuMs = pause.bookedCuMs + knownOr(debtAfter(last, elapsed), 0);
        return pause;
    }

    /// If the usage stayed as it was.
    static double debtAfter(const Window& window, Timepoints elapsed) {
        if (window.billedCuMs > 0)
            return 0;
        return std::max(window.debtCuMs + elapsed.count() * (window.usedCuMs - window.budgetCuMs()), 0.0);
    }

    /// The first window after a resume has no debt, and nearly the whole day of its background work ahead.
    bool showsEarlierWork(Timepoint at) const {
        const Window first = sources_.windows.firstIn(TimeRange::of(at)).value();
        constexpr double kNearlyAll = 0.9;
        const double wholeDayCuMs = first.backgroundCuMs * kTimepointsPerDay.count();
        return first.debtCuMs > knownOr(first.addCuMs, 0) ||
               owedCuMs(first, kBackgroundRejectionLine) < kNearlyAll * wholeDayCuMs;
    }

    void addGaps(std::vector<PauseGap>& gaps, Timepoint at, const Window& last) const {
        const TimeRange hole = holeAfter(at);
        if (hole.empty() || hole.end == sources_.holes.back().end)
            return;
        const Timepoint start = std::max(at, hole.start);
        const auto later = sources_.states.within({at + kOneTimepoint, hole.end});
        const auto resume = std::ranges::find(later, false, &Condition::paused);
        // Where the resume was lost, operations may show that it ran again before its windows came.
        const std::optional<Timepoint> charged =
            resume == later.end() ? sources_.firstChargeIn({at + kNeighbourReach, hole.end}) : std::nullopt;
        const Timepoint resumed = resume == later.end() ? charged.value_or(hole.end) : std::max(resume->since, start);
        // A later pause in the same hole takes over from an earlier one.
        while (!gaps.empty() && gaps.back().gap.range.start >= start)
            gaps.pop_back();
        if (!gaps.empty())
            gaps.back().gap.range.end = std::min(gaps.back().gap.range.end, start);
        const GapKind afterResume =
            charged || (resumed < hole.end && showsEarlierWork(hole.end)) ? GapKind::Lost : GapKind::Idle;
        for (const Gap& gap : {Gap{{start, resumed}, GapKind::Paused}, Gap{{resumed, hole.end}, afterResume}}) {
            if (!gap.range.empty())
                gaps.push_back({gap, Presence::of(last).gapAfter()});
        }
    }

    const PauseSources& sources_;
    Pauses pauses_;
};

} // namespace

FoundPauses findPauses(const PauseSources& sources) {
    return PauseFinder(sources).find();
}

} // namespace headroom
