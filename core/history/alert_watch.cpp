#include "core/history/alert_watch.h"

namespace headroom {
namespace {

/// Notes that something holds at a timepoint, and tells whether that begins an episode.
bool beginsEpisode(Timepoint& lastHeld, Timepoint at) {
    const Timepoints since = at - lastHeld;
    lastHeld = std::max(lastHeld, at);
    return since > kIncidentBreak + kOneTimepoint;
}

/// A stage can have begun before the first look, and what landed then tells most about it.
SeriesRow firstRowOfStage(const History& history, const SeriesRow& row) {
    const std::span<const StageRun> runs = history.lifecycle().stagesIn(TimeRange::of(row.window.start));
    const std::optional<SeriesRow> first = runs.empty() ? std::nullopt : history.rowAt(runs.front().range.start);
    return first && first->stage == row.stage ? *first : row;
}

} // namespace

std::vector<AlertEvent> AlertWatch::update(const History& history, Instant now, const AlertRules& rules) {
    std::vector<AlertEvent> events;
    const Timepoint freshFrom = timepointOf(now - staleAfterFor(history, rules)) - kOneTimepoint;
    const Timepoint dayAgo = std::min(freshFrom, timepointOf(now) - kTimepointsPerDay);
    const bool isFirstLook = memory_.seenUntil == Timepoint();
    const Timepoint from = isFirstLook ? freshFrom : std::max(memory_.seenUntil, dayAgo);
    // What comes after the first look is news, even if it comes late.
    if (isFirstLook)
        memory_.seenUntil = std::min(from, history.capacity().span.end);
    history.forEachRow({from, timepointOf(now + kClockSlack)},
                       [&](const SeriesRow& row) { takeRow(history, row, rules, events); });

    const Health health = briefHealthOf(history, now, rules);
    if (health.situation == Health::Situation::ToldOverloaded)
        takeOverload(health, events);
    if (memory_.throttled && health.level == Health::Level::Fine && !health.row)
        events.push_back(endThrottling(health));
    if (memory_.wasCurrent && health.isStale())
        events.push_back({.kind = AlertEvent::Kind::NoNewData, .at = history.capacity().span.last(), .health = health});
    memory_.wasCurrent = health.row || health.situation == Health::Situation::MaybePaused;
    return events;
}

void AlertWatch::takeRow(const History& history, const SeriesRow& row, const AlertRules& rules,
                         std::vector<AlertEvent>& events) {
    if (row.isPauseSpike())
        return; // The next window may yet show that it was load.
    const Timepoint at = row.window.start;
    memory_.seenUntil = at + kOneTimepoint;
    const bool warns = reachesWarning(row.window, rules) && beginsEpisode(memory_.warned, at);
    const bool isNewStage =
        row.stage > Stage::None && beginsEpisode(memory_.staged[static_cast<std::size_t>(row.stage)], at);
    if (isNewStage || warns) {
        const SeriesRow first = isNewStage && isThrottled(row.stage) ? firstRowOfStage(history, row) : row;
        Health health = healthIn(history, first, rules);
        if (!health.topConsumer)
            health.topConsumer = topConsumerAt(history, at);
        const auto kind = isNewStage ? AlertEvent::Kind::NewStage : AlertEvent::Kind::CloseToThrottling;
        events.push_back({.kind = kind, .at = first.window.start, .health = health});
    }
    if (isThrottled(row.stage))
        memory_.throttled = at;
    else if (memory_.throttled && at - *memory_.throttled > kIncidentBreak && row.stage != Stage::Unknown)
        events.push_back(
            endThrottling({.situation = Health::Situation::Current, .level = Health::Level::Fine, .row = row}));
}

void AlertWatch::takeOverload(const Health& health, std::vector<AlertEvent>& events) {
    const SeriesRow& told = health.row.value();
    if (!isThrottled(told.stage))
        return;
    if (beginsEpisode(memory_.staged[static_cast<std::size_t>(told.stage)], told.window.start))
        events.push_back({.kind = AlertEvent::Kind::NewStage, .at = told.window.start, .health = health});
    memory_.throttled = told.window.start;
}

AlertEvent AlertWatch::endThrottling(Health health) {
    const Timepoint lastThrottled = *memory_.throttled;
    memory_.throttled.reset();
    return {.kind = AlertEvent::Kind::ThrottlingEnded, .at = lastThrottled, .health = std::move(health)};
}

bool mayRaiseAlerts(const Capacity& capacity, Instant now, const AlertRules& rules) {
    return !capacity.simulated && isCurrent(capacity, now, rules);
}

} // namespace headroom
