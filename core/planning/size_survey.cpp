#include "core/planning/cheapest/plan_subject.h"
#include "core/planning/demand.h"
#include "core/planning/replay_cache.h"
#include "core/planning/sizing.h"

namespace headroom {

namespace {

/// For a window that is replayed as it was recorded, without throttling percentages.
Stage leastStageOf(Window window, const Load& least) {
    DebtAccount{.debtCuMs = window.debtCuMs}.post(least, window);
    return stageOf(window, Condition());
}

struct SizeTally {
    SizeOutcome outcome;
    std::vector<StageRun> throttled;

    void play(SizeReplay& replay, const Demand& demand) {
        const SeriesRow& row = replay.play(demand);
        outcome.pauseBillsCuMs += replay.pauseBillCuMs();
        if (demand.kind == Demand::Kind::Pause)
            return;
        if (demand.kind != Demand::Kind::Lost) {
            outcome.billedCuMs += row.window.billedCuMs;
            outcome.peakDebtCuMs = std::max(outcome.peakDebtCuMs, row.window.debtCuMs);
            addStage(row.window.start, row.stage == Stage::Unknown ? leastStageOf(row.window, demand.load) : row.stage);
        } else if (!demand.hasWindow() && isThrottled(demand.stage) && row.window.baseCu <= demand.window.baseCu) {
            addStage(row.window.start, demand.stage); // A size that is no larger would have fared no better.
        }
    }

    void addStage(Timepoint at, Stage stage) {
        outcome.timeIn[static_cast<std::size_t>(stage)] += kOneTimepoint;
        if (isThrottled(stage))
            extend(throttled, {TimeRange::of(at), stage});
    }
};

/// Plays demand on every size at once.
class SizeSurveyor {
public:
    explicit SizeSurveyor(const ReplayedSizes& sizes) : sizes_(sizes) {}

    void play(const Demand& demand) {
        const double peakCuMs = demand.peakCuMs();
        for (std::size_t size = 0; size < tallies_.size(); ++size) {
            if (SizeReplay& plain = sizes_.plain[size]; !plain.passOver(demand, peakCuMs))
                tallies_[size].play(plain, demand);
            if (SizeReplay& paying = sizes_.withPaidOverage[size]; !paying.passOver(demand, peakCuMs))
                tallies_[size].outcome.absorbedCuMs += paying.play(demand).window.billedCuMs;
        }
    }

    void fillIn(SizeSurvey& survey) const {
        for (std::size_t size = 0; size < tallies_.size(); ++size) {
            SizeOutcome& outcome = survey.sizes[size];
            outcome = tallies_[size].outcome;
            outcome.baseCu = kFabricSizesCu[size];
            const std::vector<Incident> incidents = incidentsIn(tallies_[size].throttled, survey.recorded.range);
            outcome.incidents = incidents.size();
            for (const Incident& incident : incidents)
                outcome.longestIncident = std::max(outcome.longestIncident, incident.range.length());
        }
    }

private:
    ReplayedSizes sizes_;
    std::array<SizeTally, kFabricSizesCu.size()> tallies_;
};

Demand withLeastLoad(Demand demand) {
    demand.load = demand.leastLoad();
    return demand;
}

/// No size is the one that it was recorded on.
Demand demandOfStep(const LoadSeries& load, Timepoint at) {
    const LoadStep& step = load.at(at);
    return {.kind = step.isKnown ? Demand::Kind::Recorded : Demand::Kind::Lost,
            .load = step.load,
            .window = {.start = at, .baseCu = 0, .debtCuMs = 0}};
}

} // namespace

SizeSurvey surveySizes(const History& history, TimeRange range, const std::stop_token& stop) {
    range = range.within(history.capacity().span);
    std::optional<SizeSurvey>& kept = replayCacheOf(history).lastSurvey;
    if (kept && kept->recorded.range == range)
        return *kept;

    ReplayState state = replayUntil(history, std::min(range.start, range.end), stop);
    SizeSurveyor surveyor(state.sizes);
    ReplayedTime replayed;
    forEachDayOfDemand(history, state.reader, range.end, stop, [&](std::span<const Demand> day) {
        for (const Demand& demand : day) {
            replayed.add(demand);
            if (demand.hasOnlyUsage())
                surveyor.play(withLeastLoad(demand));
            else
                surveyor.play(demand);
        }
    });

    SizeSurvey survey{.capacity = history.capacity(), .recorded = summarize(history, range)};
    survey.doubts = Doubts::of(history, survey.recorded, replayed);
    survey.resized = !history.lifecycle().resizesIn(range).empty();
    surveyor.fillIn(survey);
    return kept.emplace(std::move(survey));
}

SizeSurvey surveySizes(const PlanSubject& subject, const std::stop_token& stop) {
    const LoadSeries& load = *subject.load;
    ReplayedSizes sizes(load.opening);
    for (Timepoint at = load.start; at < load.range.start; at += kOneTimepoint)
        sizes.play(demandOfStep(load, at));
    SizeSurveyor surveyor(sizes);
    for (Timepoint at = load.range.start; at < load.range.end; at += kOneTimepoint) {
        throwIfStopped(stop);
        surveyor.play(demandOfStep(load, at));
    }

    SizeSurvey survey{.capacity = subject.capacity,
                      .recorded = subject.recorded,
                      .doubts = subject.doubts,
                      .largestCu = subject.largestCu};
    survey.recorded.paused = {};
    survey.recorded.idle = std::max(Timepoints(0), load.knownTime() - survey.doubts.replayed);
    surveyor.fillIn(survey);
    return survey;
}

} // namespace headroom
