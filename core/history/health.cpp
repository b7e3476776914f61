#include "core/history/health.h"

#include "core/model/metrics_app.h"

namespace headroom {
namespace {

using Level = Health::Level;
using Situation = Health::Situation;

Level levelOf(const SeriesRow& row, const AlertRules& rules) {
    if (isThrottled(row.stage))
        return Level::Throttling;
    if (row.stage == Stage::PaidOverage || reachesWarning(row.window, rules))
        return Level::Warning;
    return row.stage == Stage::Unknown ? Level::Unknown : Level::Fine;
}

Situation situationOf(const History& history, const std::optional<SeriesRow>& last, Instant now,
                      std::chrono::minutes staleAfter) {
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
    const bool isOverloadedSince = state.overloaded() && (!last || state.since > span.last());
    if (isOverloadedSince && now - state.since <= staleAfter)
        return Situation::ToldOverloaded;
    if (life.lastStatus == LastStatus::Resumed && pauseHasCome)
        return Situation::IdleSinceResume;
    if (!last)
        return Situation::NoWindows;
    const bool isFresh = now - span.end <= staleAfter;
    if (life.lastStatus == LastStatus::MaybePaused && isFresh)
        return Situation::MaybePaused;
    const bool hasWorkedSincePause = pauseHasCome && life.pauses.back().at >= span.last();
    if (isOverloadedSince || hasWorkedSincePause || last->isPauseSpike())
        return Situation::Stale;
    if (isFresh)
        return Situation::Current;
    return leavesCapacityIdle(last->window) ? Situation::Idle : Situation::Stale;
}

} // namespace

bool Health::isLessUrgentThan(const Health& other) const {
    constexpr std::array kFromCalmest{Level::Fine, Level::Unknown, Level::Warning, Level::Throttling};
    return std::ranges::find(kFromCalmest, level) < std::ranges::find(kFromCalmest, other.level);
}

std::size_t highestLineOf(const Window& window) {
    const auto* const highest =
        std::ranges::max_element(window.linePct, {}, [](double pct) { return knownOr(pct, -1); });
    return static_cast<std::size_t>(highest - window.linePct.begin());
}

bool reachesWarning(const Window& window, const AlertRules& rules) {
    return window.linePct[highestLineOf(window)] >= rules.warnPct - kPercentRounding;
}

/// A longer look back would miss a job that has just landed.
std::optional<TopConsumer> topConsumerAt(const History& history, Timepoint at) {
    for (const Dimension by : {Dimension::Item, Dimension::Workload}) {
        const Ranking ranking = rankConsumers(history, TimeRange::of(at), by);
        if (ranking.entries.empty())
            continue;
        const Ranking::Entry& top = ranking.entries.front();
        if (by == Dimension::Workload || ranking.restCuMs < top.cuMs)
            return TopConsumer{top.consumer, percentOf(top.cuMs, ranking.totalCuMs)};
    }
    return std::nullopt;
}

Health healthIn(const History& history, const SeriesRow& row, const AlertRules& rules) {
    Health health{.situation = Situation::Current, .level = levelOf(row, rules), .row = row};
    if (health.level != Level::Fine)
        health.topConsumer = topConsumerAt(history, row.window.start);
    return health;
}

bool isCurrent(const Capacity& capacity, Instant now, const AlertRules& rules) {
    return capacity.simulated || now - capacity.span.end <= rules.staleAfter + kAppDelay;
}

std::chrono::minutes staleAfterFor(const History& history, const AlertRules& rules) {
    const std::optional<Window> last = history.windows().lastIn(history.capacity().span);
    return last && last->source == Source::MetricsApp ? rules.staleAfter + kAppDelay : rules.staleAfter;
}

Health healthOf(const History& history, Instant now, const AlertRules& rules) {
    const Health health = briefHealthOf(history, now, rules);
    return health.situation == Situation::Current ? healthIn(history, health.row.value(), rules) : health;
}

Health briefHealthOf(const History& history, Instant now, const AlertRules& rules) {
    const TimeRange span = history.capacity().span;
    const auto last = span.empty() ? std::nullopt : history.rowAt(span.last());
    Health health{.situation = situationOf(history, last, now, staleAfterFor(history, rules)),
                  .age = timepointOf(now) - span.end};
    switch (health.situation) {
    case Situation::Current:
        health.row = last;
        health.level = levelOf(last.value(), rules);
        break;
    case Situation::ToldOverloaded: {
        const Condition state = history.lifecycle().states.at(timepointOf(now + kClockSlack));
        health.level = Level::Throttling;
        health.row = SeriesRow{.window = {.start = state.since}, .stage = stageOf(state)};
        break;
    }
    case Situation::Paused:
    case Situation::Idle:
    case Situation::IdleSinceResume:
    case Situation::Deleted: health.level = Level::Fine; break;
    default: break;
    }
    return health;
}

} // namespace headroom
