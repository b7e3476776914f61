#include "core/planning/load/working_hours.h"

#include "core/model/error.h"

namespace headroom {
namespace {

constexpr Timepoints kAssumedRun = 2h;
/// Pausing and resuming take a moment, and schedules are not punctual.
constexpr Timepoints kWorkMargin = 10min;

bool hasRoomForPause(const LoadSeries& load) {
    Timepoints idle{};
    for (const LoadStep& step : load.steps) {
        idle = step.hasWork ? Timepoints(0) : idle + kOneTimepoint;
        if (idle >= kShortestPause)
            return true;
    }
    return false;
}

/// Marks many overlapping times, each in constant time.
class WorkMarks {
public:
    explicit WorkMarks(LoadSeries& load) : load_(load), untilByStart_(load.steps.size()) {}

    void add(TimeRange time) {
        time = time.within({load_.start, load_.range.end});
        if (time.empty())
            return;
        std::size_t& until = untilByStart_[load_.placeOf(time.start)];
        until = std::max(until, load_.placeOf(time.end));
    }

    void apply() {
        std::size_t until = 0;
        for (std::size_t place = 0; place < untilByStart_.size(); ++place) {
            until = std::max(until, untilByStart_[place]);
            load_.steps[place].hasWork = load_.steps[place].hasWork || place < until;
        }
    }

private:
    LoadSeries& load_;
    std::vector<std::size_t> untilByStart_;
};

TimeRange assumedRunUntil(Timepoint charged) {
    return {charged - kAssumedRun, charged + kOneTimepoint};
}

/// What fell due in a recorded pause was kept out on purpose.
bool isInPause(const History& history, Timepoint at) {
    const auto gaps = history.lifecycle().pauseGapsIn(TimeRange::of(at));
    return !gaps.empty() && gaps.front().gap.kind == GapKind::Paused;
}

} // namespace

void addRunningWork(const History& history, LoadSeries& load, const std::stop_token& stop) {
    if (!hasRoomForPause(load))
        return;
    const TimeRange all{load.start, load.range.end};
    WorkMarks marks(load);
    std::vector<bool> hasOperation(load.steps.size());
    history.charges().forEachInFull(all, [&](const FullCharge& charge) {
        throwIfStopped(stop);
        const Timepoint charged = charge.smoothing.start;
        if (charge.costCuMs == 0 && isInPause(history, charged))
            return;
        const bool isJob = !isInteractive(charge.kind);
        if (charge.startedAt)
            marks.add({std::max(timepointOf(*charge.startedAt), charged - kTimepointsPerDay), charged + kOneTimepoint});
        else
            marks.add(isJob ? assumedRunUntil(charged) : TimeRange::of(charged));
        hasOperation[load.placeOf(charged)] = true;
    });
    history.charges().forEachOnDemand(
        all, [&](const Charge& charge, NameNumber) { marks.add(assumedRunUntil(charge.smoothing.start)); });
    for (Timepoint at = all.start + kOneTimepoint; at < all.end; at += kOneTimepoint) {
        const LoadStep& step = load.at(at);
        const bool isJob = step.hasWork && step.arrivedCuMs > 0 &&
                           step.interactiveCuMs() <= load.at(at - kOneTimepoint).interactiveCuMs();
        if (isJob && !hasOperation[load.placeOf(at)])
            marks.add(assumedRunUntil(at));
    }
    marks.apply();
}

WeekHours idleHoursOf(const LoadSeries& load, std::span<const ClockHour> hours) {
    constexpr Timepoints kLeastSeen = 54min;
    WeekHours seen;
    WeekHours worked;
    for (const ClockHour& hour : hours) {
        const TimeRange withMargins{hour.range.start - kWorkMargin, hour.range.end + kWorkMargin};
        if (std::ranges::any_of(load.stepsIn(withMargins), &LoadStep::hasWork))
            worked.set(hour.ofWeek);
        if (std::ranges::count(load.stepsIn(hour.range), true, &LoadStep::isKnown) >= kLeastSeen.count())
            seen.set(hour.ofWeek);
    }
    return seen & ~worked;
}

} // namespace headroom
