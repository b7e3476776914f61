#include "core/planning/what_if.h"

#include "core/history/consumer_directory.h"
#include "core/history/drill_down.h"
#include "core/model/format.h"
#include "core/planning/demand.h"
#include "core/planning/replay.h"
#include "core/simulation/engine.h"

#include <set>

namespace headroom {

namespace {

/// How long before it is charged an operation is taken to start, at most.
constexpr Timepoints kLongestRun = kTimepointsPerDay;

Timepoint startOfCauses(const History& history, Timepoint start) {
    const Timepoint first = history.capacity().span.start;
    for (; start > first; start -= kTimepointsPerDay) {
        if (const auto row = history.rowAt(start); !row || !(row->window.debtCuMs > 0))
            break;
    }
    return std::max(first, start - kTimepointsPerDay);
}

/// A refused operation has no cost on record, so it is given the average of its kind.
std::unordered_map<std::int32_t, CostSum> costsByActivity(const History& history) {
    std::unordered_map<std::int32_t, CostSum> costs;
    for (const Day day : history.charges().days(kPlausibleTime)) {
        for (const CostSum& sum : history.charges().sums(ChargeTable::Party::Activity, day)) {
            CostSum& total = costs[sum.id];
            total = {sum.id, total.operations + sum.operations, total.costCuMs + sum.costCuMs};
        }
    }
    return costs;
}

std::set<const Activity*> activitiesChangedBy(const History& history, const Change& change) {
    std::set<const Activity*> activities;
    if (!change.target)
        return activities;
    for (const std::int32_t storedId : ConsumerDirectory::of(history, change.target->by).storedIdsOf(*change.target))
        activities.insert(&history.names().activities.at(storedId));
    return activities;
}

/// Empty unless the change shifts something that has interactive operations.
QString shiftCaveat(const History& history, const Change& change) {
    if (change.shift == 0min || change.costFactor == 0)
        return {};
    const std::set<const Activity*> activities = activitiesChangedBy(history, change);
    const auto isQuery = [](const Activity* activity) { return isInteractive(activity->kind); };
    if (std::ranges::none_of(activities, isQuery))
        return {};
    if (std::ranges::all_of(activities, isQuery))
        return Text::tr("%1 has only interactive operations, so nothing is shifted.").arg(change.target->fullTitle());
    return Text::tr("Only background operations are shifted. Users' queries stay when they were.");
}

/// One of the two runs.
class Branch {
public:
    Branch(const History& history, Timepoint start, double debtCuMs, Rules rules, const Change& change, TimeRange range,
           int pixels)
        : change_(change), changed_(activitiesChangedBy(history, change)), range_(range),
          engine_(start, 0, withChange(rules, change)), builder_(history.capacity(), range, pixels) {
        engine_.ledger().account().debtCuMs = debtCuMs;
    }

    void schedule(Work work) {
        if (changed_.contains(work.activity)) {
            if (change_.costFactor == 0)
                return;
            work.costCuMs *= change_.costFactor;
            if (!isInteractive(work.activity->kind))
                work.at += change_.shift;
        }
        work.lane = engine_.ledger().lane({}, work.activity->kind);
        due_.push(work);
    }

    /// `rest` is the recorded load that no operation explains, of which `restInteractiveCuMs` is interactive.
    void play(const Demand& demand, bool paused, const Load& rest, double restInteractiveCuMs) {
        const Timepoint now = demand.window.start;
        if (now == range_.start)
            engine_.restartCounts();
        if (!paused)
            engine_.resume();
        engine_.ledger().resize(demand.window.baseCu);
        for (; !due_.empty() && due_.top().at < now + kOneTimepoint; due_.pop())
            engine_.admit(due_.top());
        if (demand.settles())
            engine_.pause();
        Engine::Closed closed = engine_.close(rest);
        closed.record.window.interactiveCuMs += restInteractiveCuMs;
        closed.record.window.backgroundCuMs += rest.usedCuMs - restInteractiveCuMs;
        if (closed.isReported())
            builder_.add(closed.row());
    }

    Course finish() { return builder_.finish(engine_.counts()); }

private:
    struct Later {
        bool operator()(const Work& a, const Work& b) const { return a.at > b.at; }
    };

    static Rules withChange(const Rules& rules, const Change& change) {
        return {true, change.surgeProtection,
                change.paidOverageLimitCuMs ? change.paidOverageLimitCuMs : rules.paidOverageLimitCuMs};
    }

    Change change_;
    std::set<const Activity*> changed_;
    TimeRange range_;
    Engine engine_;
    CourseBuilder builder_;
    std::priority_queue<Work, std::vector<Work>, Later> due_;
};

/// Reads the stored operations ahead of time, and keeps their own books to tell what they leave unexplained.
class RecordedWork {
public:
    RecordedWork(const History& history, Timepoint start)
        : history_(history), costs_(costsByActivity(history)), readUntil_(start), ledger_(start, 0) {}

    template <class Visitor>
    void readUntil(Timepoint end, Visitor visit) {
        std::vector<Charge> charges;
        history_.charges().forEachInFull({std::exchange(readUntil_, end), end},
                                         [&](const Charge& charge) { charges.push_back(charge); });
        std::ranges::stable_sort(charges, {}, [](const Charge& charge) { return charge.smoothing.start; });
        for (const Charge& charge : charges) {
            visit(workOf(charge));
            unbooked_.push_back(charge);
        }
    }

    /// Ends a window, and gives the part of its demand that is not from operations, and the interactive part of that.
    std::pair<Load, double> unexplainedIn(const Demand& demand) {
        for (; !unbooked_.empty() && unbooked_.front().smoothing.start == ledger_.now(); unbooked_.pop_front())
            ledger_.book(ledger_.lane({}, unbooked_.front().kind), unbooked_.front().costCuMs,
                         unbooked_.front().smoothing.length());
        ledger_.account() = {};
        if (demand.settles())
            return {{unexplainedCuMs(demand.load.usedCuMs, ledger_.closeWithPause().window.usedCuMs)}, 0};
        const Load rest = demand.load.with(ledger_.load(), unexplainedCuMs);
        const double interactiveCuMs =
            knownOr(demand.window.interactiveCuMs, 0) - ledger_.close().window.interactiveCuMs;
        return {rest, std::clamp(interactiveCuMs, 0.0, rest.usedCuMs)};
    }

private:
    Work workOf(const Charge& charge) const {
        const Instant charged = charge.smoothing.start;
        const Instant lastMoment = charged + 30s - 1ms;
        Work work{std::clamp(charge.startedAt.value_or(charged), charged - kLongestRun, lastMoment),
                  {},
                  charge.costCuMs,
                  charge.smoothing.length(),
                  {},
                  &history_.names().activities.at(charge.activity)};
        if (charge.costCuMs == 0 && history_.names().isRejection(charge.status)) {
            const auto typical = costs_.find(charge.activity);
            work.costCuMs = typical == costs_.end() ? 0 : typical->second.costCuMs / typical->second.operations;
            work.smoothing.reset();
            return work;
        }
        const auto lengthOf = [](double ms) { return Milliseconds(std::llround(std::min(knownOr(ms, 0), 1e12))); };
        const Instant ended = std::clamp(work.at + lengthOf(charge.durationMs), charged, lastMoment);
        work.runs = std::max(0ms, ended - work.at - lengthOf(charge.delayMs));
        return work;
    }

    const History& history_;
    std::unordered_map<std::int32_t, CostSum> costs_;
    Timepoint readUntil_;
    std::deque<Charge> unbooked_;
    Ledger ledger_;
};

QStringList whatIfCaveats(const History& history, TimeRange range, const Course& before, double unexplainedPct) {
    QStringList caveats;
    if (unexplainedPct > 1)
        caveats << Text::tr("%1 of the load is not explained by operations, and stays as it was.")
                       .arg(format::percent(unexplainedPct));
    if (before.refused > 0)
        caveats << Text::tr("A refused operation that now gets in costs what its item's others did on average.");
    const double recordedMinutes = summarize(history, range).throttledMinutes();
    const double simulatedMinutes = before.summary.throttledMinutes();
    if (std::abs(recordedMinutes - simulatedMinutes) > std::max(1.0, recordedMinutes / 20))
        caveats << Text::tr("Both sides are simulated: without the change the model gives %1 of throttling, where %2 "
                            "was recorded.")
                       .arg(format::duration(simulatedMinutes), format::duration(recordedMinutes));
    return caveats;
}

} // namespace

double requireOperations(const History& history, TimeRange range, const std::stop_token& stop) {
    const Ranking ranking = rankConsumers(history, range, Dimension::Workspace, stop);
    if (ranking.entries.empty())
        throw Error(Text::tr("No operations are stored for this range. Import Operation events to change the past; "
                             "Replay and Right-size work without them."));
    return percentOf(ranking.restCuMs, ranking.totalCuMs);
}

QString describe(const Change& change) {
    QStringList parts;
    const QString target = change.target ? change.target->fullTitle() : QString();
    if (change.target && change.costFactor != 1)
        parts << (change.costFactor == 0
                      ? Text::tr("without %1").arg(target)
                      : Text::tr("with %1 at %2 of its cost").arg(target, format::percent(100 * change.costFactor)));
    if (change.target && change.costFactor > 0 && change.shift != 0min)
        parts << (change.shift > 0min ? Text::tr("with the scheduled work of %1 %2 later")
                                      : Text::tr("with the scheduled work of %1 %2 earlier"))
                     .arg(target, format::duration(std::abs(static_cast<double>(change.shift.count()))));
    if (change.surgeProtection)
        parts << Text::tr("with surge protection");
    if (change.paidOverageLimitCuMs)
        parts << Text::tr("with paid overage");
    QString text = parts.isEmpty() ? Text::tr("unchanged") : parts.join(", ");
    return text.replace(0, 1, text.front().toUpper());
}

WhatIf changeThePast(const History& history, TimeRange range, const Change& change, int pixels,
                     const std::stop_token& stop) {
    range = range.within(history.capacity().span);
    const double unexplainedPct = requireOperations(history, range, stop);
    const Timepoint start = startOfCauses(history, range.start);
    DemandReader reader = demandFrom(history, start, stop);
    Rules recorded;
    if (const auto last = history.windows().lastIn(range); last && last->billingLimitCuMs > 0)
        recorded.paidOverageLimitCuMs = last->billingLimitCuMs;
    Branch before(history, start, reader.recordedDebtCuMs(), recorded, {}, range, pixels);
    Branch after(history, start, reader.recordedDebtCuMs(), recorded, change, range, pixels);
    RecordedWork operations(history, start);
    while (reader.now() < range.end) {
        throwIfStopped(stop);
        const Timepoint end = std::min(range.end, reader.now() + kTimepointsPerDay);
        operations.readUntil(end + kLongestRun + kTimepointsPerDay, [&](const Work& work) {
            before.schedule(work);
            after.schedule(work);
        });
        for (const Demand& demand : reader.readUntil(history, end)) {
            const auto gaps = history.lifecycle().pauseGapsIn(TimeRange::of(demand.window.start));
            const bool paused = !gaps.empty() && gaps.front().gap.kind == GapKind::Paused;
            const auto [rest, restInteractiveCuMs] = operations.unexplainedIn(demand);
            before.play(demand, paused, rest, restInteractiveCuMs);
            after.play(demand, paused, rest, restInteractiveCuMs);
        }
    }
    WhatIf result{before.finish(), after.finish(), {}};
    result.caveats = whatIfCaveats(history, range, result.before, unexplainedPct);
    if (const QString caveat = shiftCaveat(history, change); !caveat.isEmpty())
        result.caveats.prepend(caveat);
    return result;
}

QString differenceOf(const Course& before, const Course& after, const Prices& prices) {
    const auto minutes = [](const Course& course) { return format::duration(course.summary.values.timeThrottled()); };
    const auto bills = [&](const Course& course) { return prices.money(course.extraBills(prices)); };
    QString sentence = minutes(before) == minutes(after)
                           ? Text::tr("Throttling stays at %1.").arg(minutes(after))
                           : Text::tr("Throttling goes from %1 to %2.").arg(minutes(before), minutes(after));
    if (std::abs(before.refused - after.refused) > 0)
        sentence += ' ' + Text::tr("Refused operations go from %1 to %2.")
                              .arg(format::number(before.refused), format::number(after.refused));
    if (bills(before) != bills(after))
        sentence += ' ' + Text::tr("Extra bills go from %1 to %2.").arg(bills(before), bills(after));
    return sentence;
}

} // namespace headroom
