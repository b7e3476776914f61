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
                .arg(ranking.entries.front().consumer.fullTitle(),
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

/// What the end of a history says about now.
enum class Situation : std::uint8_t {
    Deleted,
    Paused,
    IdleSinceResume,
    /// A State event that is newer than the windows says so.
    ToldOverloaded,
    NoWindows,
    InTheFuture,
    MaybePaused,
    Current,
    Idle,
    Stale,
};

Situation situationOf(const History& history, const std::optional<SeriesRow>& last, Instant now,
                      const AlertRules& rules) {
    const Lifecycle& life = history.lifecycle();
    const TimeRange span = history.capacity().span;
    if (life.lastStatus == LastStatus::Deleted)
        return Situation::Deleted;
    if (last && span.last() > now + kClockSlack)
        return Situation::InTheFuture;
    // An event that lies in the future has a wrong UTC offset.
    const bool pauseHasCome = !life.pauses.empty() && life.pauses.back().at <= now + kClockSlack;
    if (life.lastStatus == LastStatus::Paused && pauseHasCome)
        return Situation::Paused;
    const Condition state = life.states.at(timepointOf(now + kClockSlack));
    if (state.overloaded() && (!last || state.since > span.last()))
        return now - state.since <= rules.staleAfter ? Situation::ToldOverloaded : Situation::Stale;
    if (life.lastStatus == LastStatus::Resumed && pauseHasCome)
        return Situation::IdleSinceResume;
    if (!last)
        return Situation::NoWindows;
    const bool isFresh = now - span.end <= rules.staleAfter;
    if (life.lastStatus == LastStatus::MaybePaused)
        return isFresh ? Situation::MaybePaused : Situation::Stale;
    if (last->isPauseSpike() || (pauseHasCome && life.pauses.back().at >= span.last()))
        return Situation::Stale; // It has worked since its pause.
    if (isFresh)
        return Situation::Current;
    return leavesCapacityIdle(last->window) ? Situation::Idle : Situation::Stale;
}

Health healthInRow(const History& history, const SeriesRow& row, const AlertRules& rules) {
    const Level level = levelOf(row, rules);
    const QStringList sentences{stageName(row.stage) + '.', stageEffect(row.stage), factsOn(history, row, level)};
    return {.level = level, .row = row, .words = sentences.join(' ').simplified()};
}

Health healthInState(const Condition& state) {
    const SeriesRow row{.window = {.start = state.since}, .stage = stageOf(state)};
    return {.level = Level::Throttling, .row = row, .words = stageName(row.stage) + ". " + stageEffect(row.stage)};
}

} // namespace

Health healthOf(const History& history, Instant now, const AlertRules& rules) {
    const TimeRange span = history.capacity().span;
    const auto last = span.empty() ? std::nullopt : history.rowAt(span.last());
    const QString age = format::duration(timepointOf(now) - span.end);
    switch (situationOf(history, last, now, rules)) {
    case Situation::Deleted: return {.level = Level::Fine, .words = Text::tr("Deleted.")};
    case Situation::Paused: return {.level = Level::Fine, .words = Text::tr("Paused.")};
    case Situation::IdleSinceResume: return {.level = Level::Fine, .words = Text::tr("Idle since it was resumed.")};
    case Situation::Idle: return {.level = Level::Fine, .words = Text::tr("Idle for %1.").arg(age)};
    case Situation::Current: return healthInRow(history, *last, rules);
    case Situation::ToldOverloaded: return healthInState(history.lifecycle().states.at(timepointOf(now + kClockSlack)));
    case Situation::MaybePaused: return {.words = suspectedPauseNote()};
    case Situation::InTheFuture:
        return {.words = Text::tr("The latest timepoint lies in the future. Check the UTC offset of the import.")};
    case Situation::NoWindows:
    case Situation::Stale: break;
    }
    if (!last)
        return {.words = Text::tr("No timepoints are stored.")};
    return {.stale = true, .words = Text::tr("The data is stale: the last timepoint ended %1 ago.").arg(age)};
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
            if (row.isPauseSpike())
                return; // The next window may yet show that it was load.
            seenUntil_ = at + kOneTimepoint;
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
    if (wasCurrent_ && health.stale)
        raise(capacity.span.last(), Level::Unknown, Text::tr("No new data"), health.words);
    wasCurrent_ = !health.stale && (health.row || health.level == Level::Unknown);
    return alerts;
}

} // namespace headroom
