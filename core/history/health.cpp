#include "core/history/health.h"

#include "core/history/consumers.h"
#include "core/model/format.h"

#include <utility>

namespace headroom {

namespace {

using Level = Health::Level;

/// Times further ahead than this are no difference of clocks, but a wrong UTC offset.
constexpr std::chrono::minutes kClockSlack{10};

std::size_t highestLine(const Window& window) {
    return static_cast<std::size_t>(
        std::ranges::max_element(window.linePct, {}, [](double pct) { return knownOr(pct, -1); }) -
        window.linePct.begin());
}

bool reachesWarning(const Window& window, const AlertRules& rules) {
    return window.linePct[highestLine(window)] >= rules.warnPct - 1e-6;
}

Level levelOf(const SeriesRow& row, const AlertRules& rules) {
    if (isThrottled(row.stage))
        return Level::Throttling;
    if (row.stage == Stage::PaidOverage || reachesWarning(row.window, rules))
        return Level::Warning;
    return row.stage == Stage::Unknown ? Level::Unknown : Level::Fine;
}

/// The item, or else the workload, with the most load in a timepoint. A longer look back would miss a job that has just
/// landed.
QString topConsumerAt(const History& history, Timepoint at) {
    for (const Dimension by : {Dimension::Item, Dimension::Workload}) {
        const Ranking ranking = rankConsumers(history, TimeRange::of(at), by);
        if (!ranking.entries.empty() && (by == Dimension::Workload || ranking.restCuMs < ranking.entries.front().cuMs))
            return Text::tr("Top consumer: %1, %2 of the load.")
                .arg(ranking.entries.front().consumer.title(),
                     format::percent(percentOf(ranking.entries.front().cuMs, ranking.totalCuMs)));
    }
    return {};
}

QString factsOn(const History& history, const SeriesRow& row, Level level) {
    const std::size_t line = highestLine(row.window);
    QStringList words;
    if (isKnown(row.window.linePct[line]))
        words << Text::tr("The %1 is at %2.").arg(lineName(line), format::percent(row.window.linePct[line]));
    if (level != Level::Fine)
        words << topConsumerAt(history, row.window.start);
    return words.join(' ').trimmed();
}

} // namespace

Health healthOf(const History& history, Instant now, const AlertRules& rules) {
    const TimeRange span = history.capacity().span;
    const auto row = span.empty() ? std::nullopt : history.rowAt(span.last());
    const Condition state = history.landmarks().states.at(timepointOf(now + kClockSlack));
    if (state.paused && (!row || state.since + kOneTimepoint >= span.last()))
        return {Level::Fine, false, {}, Text::tr("Paused.")};
    const bool overloadedSince = state.overloaded() && (!row || state.since > span.last());
    if (overloadedSince && now - state.since <= rules.staleAfter) {
        const Stage stage = stageOf(Window{state.since}, state);
        return {Level::Throttling, false, SeriesRow{{state.since}, stage},
                stageName(stage) + ". " + stageEffect(stage)};
    }
    if (!row)
        return {Level::Unknown, false, {}, Text::tr("No timepoints are stored.")};
    if (span.last() > now + kClockSlack)
        return {Level::Unknown,
                false,
                {},
                Text::tr("The latest timepoint lies in the future. Check the UTC offset of the import.")};
    const bool isFresh = now - span.end <= rules.staleAfter;
    if (isFresh && history.endsInUnconfirmedPause())
        return {Level::Unknown, false, {}, unconfirmedPauseNote()};
    const bool wasPaused = history.landmarks().pauseFrom(span.last()) <= now;
    if (wasPaused && !state.overloaded())
        return {Level::Fine,
                false,
                {},
                state.since > span.last() ? Text::tr("Idle since it was resumed.") : Text::tr("Paused.")};
    if (isFresh && !row->pauseSpike) {
        const Level level = levelOf(*row, rules);
        return {level, false, row,
                QStringList{stageName(row->stage) + '.', stageEffect(row->stage), factsOn(history, *row, level)}
                    .join(' ')
                    .simplified()};
    }
    const QString age = format::duration(timepointOf(now) - span.end);
    if (!wasPaused && !overloadedSince && leavesCapacityIdle(row->window))
        return {Level::Fine, false, {}, Text::tr("Idle for %1.").arg(age)};
    return {Level::Unknown, true, {}, Text::tr("The data is stale: the last timepoint ended %1 ago.").arg(age)};
}

std::vector<Alert> AlertWatch::update(const History& history, Instant now, const AlertRules& rules) {
    const Capacity& capacity = history.capacity();
    std::vector<Alert> alerts;
    const auto raise = [&](Timepoint at, Level level, const QString& title, const QString& facts,
                           const QString& effect = {}) {
        alerts.push_back({capacity.id, capacity.name, at, level, title, facts, effect});
    };
    history.forEachRow(
        {std::max(seenUntil_, timepointOf(now - rules.staleAfter) - kOneTimepoint), timepointOf(now + kClockSlack)},
        [&](const SeriesRow& row) {
            const Timepoint at = row.window.start;
            seenUntil_ = at + kOneTimepoint;
            if (row.pauseSpike)
                return;
            const auto begins = [&](Timepoint& last) {
                return at - std::exchange(last, at) > kIncidentBreak + kOneTimepoint;
            };
            const bool warns = reachesWarning(row.window, rules) && begins(warned_);
            const bool isNewStage = row.stage > Stage::None && begins(staged_[static_cast<std::size_t>(row.stage)]);
            const Level level = levelOf(row, rules);
            if (isNewStage || warns)
                raise(at, level, isNewStage ? stageName(row.stage) : Text::tr("Close to throttling"),
                      factsOn(history, row, Level::Warning), stageEffect(row.stage));
            if (isThrottled(row.stage))
                throttled_ = at;
            else if (throttled_ && at - *throttled_ > kIncidentBreak && row.stage != Stage::Unknown)
                raise(*std::exchange(throttled_, std::nullopt), Level::Fine, Text::tr("Throttling has ended"),
                      factsOn(history, row, Level::Fine));
        });
    const Health health = healthOf(history, now, rules);
    if (throttled_ && health.level == Level::Fine && !health.row)
        raise(*std::exchange(throttled_, std::nullopt), Level::Fine, Text::tr("Throttling has ended"), health.words);
    if (std::exchange(wasCurrent_, health.row.has_value()) && health.stale)
        raise(capacity.span.last(), Level::Unknown, Text::tr("No new data"), health.words);
    return alerts;
}

} // namespace headroom
