#include "core/planning/what_if.h"

#include "core/history/consumer_directory.h"
#include "core/model/error.h"
#include "core/model/read_ahead.h"
#include "core/planning/recorded_work.h"
#include "core/planning/replay.h"
#include "core/simulation/engine.h"

namespace headroom {

namespace {

Timepoint startOfCauses(const History& history, Timepoint start) {
    const Timepoint first = history.capacity().span.start;
    for (; start > first; start -= kTimepointsPerDay) {
        if (const auto row = history.rowAt(start); !row || !(row->window.debtCuMs > 0))
            break;
    }
    return std::max(first, start - kTimepointsPerDay);
}

/// One timepoint of the past.
struct PastTimepoint {
    Timepoint at;
    double baseCu = 0;
    bool isPaused = false;
    bool settles = false;
    UnexplainedLoad rest;
};

struct PastDay {
    /// Those that have not been read before, up to well after the day.
    std::vector<RecordedOperation> operations;
    std::vector<PastTimepoint> timepoints;
};

/// Reads the past a day at a time.
class PastReader {
public:
    PastReader(const History& history, const DemandReader& demand, const Change& change)
        : history_(history), lead_(RecordedWork::kLongestRun + std::max<Timepoints>(Timepoints(0), -change.shift)),
          demand_(demand), operations_(history, demand.now()) {}

    Timepoint now() const { return demand_.now(); }

    PastDay readUntil(Timepoint end) {
        PastDay day;
        day.operations.reserve(lastCount_ + lastCount_ / 4);
        operations_.readUntil(end + lead_,
                              [&](const RecordedOperation& operation) { day.operations.push_back(operation); });
        lastCount_ = day.operations.size();
        for (const Demand& demand : demand_.readUntil(history_, end)) {
            const auto gaps = history_.lifecycle().pauseGapsIn(TimeRange::of(demand.window.start));
            day.timepoints.push_back({.at = demand.window.start,
                                      .baseCu = demand.window.baseCu,
                                      .isPaused = !gaps.empty() && gaps.front().gap.kind == GapKind::Paused,
                                      .settles = demand.settles(),
                                      .rest = operations_.unexplainedIn(demand)});
        }
        return day;
    }

private:
    const History& history_;
    /// How far ahead an operation may be charged that starts now.
    Timepoints lead_;
    DemandReader demand_;
    RecordedWork operations_;
    std::size_t lastCount_ = 0;
};

/// Sorts operations by their start, and applies a change to those of its target.
class ChangedSchedule {
public:
    /// The operations of one timepoint: those that the change leaves alone, and its target's without and with it.
    struct Starting {
        std::vector<RecordedOperation> others;
        std::vector<RecordedOperation> asRecorded;
        std::vector<RecordedOperation> asChanged;
    };

    ChangedSchedule(const History& history, Timepoint start, const Change& change)
        : change_(change), others_(start), asRecorded_(start), asChanged_(start) {
        if (change.target)
            targetItems_ = history.directory(change.target->by).namesOf(*change.target);
    }

    Starting takeNext() {
        return {.others = others_.takeNext(), .asRecorded = asRecorded_.takeNext(), .asChanged = asChanged_.takeNext()};
    }

    /// Of the operations that have been added.
    WhatIf::Shifted shifted() const {
        if (change_.shift == 0min || change_.costFactor == 0 || !targetHasQueries_)
            return WhatIf::Shifted::All;
        return targetHasJobs_ ? WhatIf::Shifted::AllButQueries : WhatIf::Shifted::Nothing;
    }

    void add(RecordedOperation operation) {
        if (!targetItems_.has(operation.item)) {
            others_.addOrJoin(timepointOf(operation.at), operation.coarse());
            return;
        }
        asRecorded_.add(timepointOf(operation.at), operation);
        if (isInteractive(operation.kind)) {
            targetHasQueries_ = true;
        } else {
            targetHasJobs_ = true;
            operation.at += change_.shift;
        }
        operation.costCuMs *= change_.costFactor;
        if (change_.costFactor > 0)
            asChanged_.add(timepointOf(operation.at), operation);
    }

private:
    const Change& change_;
    WantedNames targetItems_;
    Timetable<RecordedOperation> others_;
    Timetable<RecordedOperation> asRecorded_;
    Timetable<RecordedOperation> asChanged_;
    bool targetHasQueries_ = false;
    bool targetHasJobs_ = false;
};

/// Each window sets the size before it is played.
constexpr double kCuBeforeFirstWindow = 0;

/// What the runs with and without a change have in common.
struct RunSetting {
    Timepoint start;
    double openingDebtCuMs = 0;
    std::optional<double> recordedOverageLimitCuMs;
    /// The part of a run that is shown, and how wide.
    TimeRange range;
    int pixels = 0;
};

std::optional<double> recordedOverageLimitCuMsIn(const History& history, TimeRange range) {
    const auto last = history.windows().lastIn(range);
    if (last && last->billingLimitCuMs > 0)
        return last->billingLimitCuMs;
    return std::nullopt;
}

Rules rulesOf(const RunSetting& setting, const Change& change) {
    return {.throttling = true,
            .surgeProtection = change.surgeProtection,
            .paidOverageLimitCuMs =
                change.paidOverageLimitCuMs ? change.paidOverageLimitCuMs : setting.recordedOverageLimitCuMs};
}

/// The recorded operations, simulated with a change or without one.
class ChangedRun {
public:
    ChangedRun(const Capacity& capacity, const RunSetting& setting, const Rules& rules)
        : range_(setting.range), engine_(setting.start, kCuBeforeFirstWindow, rules),
          builder_(capacity, setting.range, setting.pixels) {
        engine_.ledger().takeOverDebt(setting.openingDebtCuMs);
    }

    void play(const PastTimepoint& past, std::span<const RecordedOperation> others,
              std::span<const RecordedOperation> ofTarget) {
        if (past.at == range_.start)
            engine_.restartCounts();
        if (!past.isPaused)
            engine_.resume();
        engine_.ledger().resize(past.baseCu);
        admit(others);
        admit(ofTarget);
        if (past.settles)
            engine_.pause();
        Engine::Closed closed = engine_.close(past.rest.load);
        closed.record.window.interactiveCuMs += past.rest.interactiveCuMs;
        closed.record.window.backgroundCuMs += past.rest.load.usedCuMs - past.rest.interactiveCuMs;
        if (closed.hasSummaryEvent())
            builder_.add(closed.row());
    }

    PlayedRange finish() { return builder_.finish(engine_.counts()); }

private:
    void admit(std::span<const RecordedOperation> operations) {
        for (const RecordedOperation& operation : operations) {
            const bool wasSmoothed = operation.smoothing > Timepoints(0);
            engine_.admit({.at = operation.at,
                           .runs = operation.runs,
                           .costCuMs = operation.costCuMs,
                           .smoothing = wasSmoothed ? std::optional(operation.smoothing) : std::nullopt,
                           .lane = engine_.ledger().lane(operation.kind),
                           .kind = operation.kind,
                           .count = operation.count});
        }
    }

    TimeRange range_;
    Engine engine_;
    PlayedRangeBuilder builder_;
};

/// The share of a range's load that its operations leave unexplained; nothing if it has none.
std::optional<double> unexplainedPctIn(const History& history, TimeRange range, const std::stop_token& stop) {
    const Ranking ranking = rankConsumers(history, range, Dimension::Workspace, stop);
    if (ranking.entries.empty())
        return std::nullopt;
    return percentOf(ranking.restCuMs, ranking.totalCuMs);
}

} // namespace

std::vector<Consumer> changeTargetsIn(const History& history, TimeRange range, const std::stop_token& stop) {
    constexpr std::size_t kMostOfEachKind = 100;
    const TimeRange withDayBefore{range.start - kTimepointsPerDay, range.end};
    std::vector<Consumer> targets;
    for (const Dimension by : {Dimension::Item, Dimension::Workspace}) {
        const Ranking ranking = rankConsumers(history, withDayBefore, by, stop);
        const std::size_t listed = std::min(kMostOfEachKind, ranking.entries.size());
        for (const Ranking::Entry& entry : std::span(ranking.entries).first(listed))
            targets.push_back(entry.consumer);
    }
    return targets;
}

bool canChangeThePast(const History& history, TimeRange range, const std::stop_token& stop) {
    return unexplainedPctIn(history, range, stop).has_value();
}

std::optional<WhatIf> changeThePast(const History& history, TimeRange range, const Change& change, int pixels,
                                    const std::stop_token& stop) {
    range = range.within(history.capacity().span);
    const std::optional<double> unexplainedPct = unexplainedPctIn(history, range, stop);
    if (!unexplainedPct)
        return std::nullopt;
    const Timepoint start = startOfCauses(history, range.start);
    const DemandReader demand = demandFrom(history, start, stop);
    const RunSetting setting{.start = start,
                             .openingDebtCuMs = demand.recordedDebtCuMs(),
                             .recordedOverageLimitCuMs = recordedOverageLimitCuMsIn(history, range),
                             .range = range,
                             .pixels = pixels};
    ChangedRun before(history.capacity(), setting, rulesOf(setting, Change{}));
    ChangedRun after(history.capacity(), setting, rulesOf(setting, change));
    PastReader reader(history, demand, change);
    ChangedSchedule schedule(history, start, change);
    const auto readDay = [&]() -> std::optional<PastDay> {
        throwIfStopped(stop);
        if (reader.now() >= range.end)
            return std::nullopt;
        return reader.readUntil(std::min(range.end, reader.now() + kTimepointsPerDay));
    };
    readWhileVisiting(readDay, [&](const PastDay& day) {
        for (const RecordedOperation& operation : day.operations)
            schedule.add(operation);
        for (const PastTimepoint& past : day.timepoints) {
            const ChangedSchedule::Starting starting = schedule.takeNext();
            before.play(past, starting.others, starting.asRecorded);
            after.play(past, starting.others, starting.asChanged);
        }
    });
    return WhatIf{.before = before.finish(),
                  .after = after.finish(),
                  .unexplainedPct = *unexplainedPct,
                  .recordedThrottledMinutes = summarize(history, range).throttledMinutes(),
                  .shifted = schedule.shifted()};
}

} // namespace headroom
