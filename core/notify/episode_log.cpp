#include "core/notify/episode_log.h"

#include <QJsonArray>

namespace headroom {
namespace {

using AlertKind = AlertEvent::Kind;

AlertWatch::Memory memoryIn(const QJsonObject& stored) {
    AlertWatch::Memory memory{.seenUntil = timepointAt(stored["seenUntil"].toInt()),
                              .warned = timepointAt(stored["warned"].toInt()),
                              .wasCurrent = stored["wasCurrent"].toBool(true)};
    for (qsizetype stage = 0; Timepoint& lastHeld : memory.staged) {
        lastHeld = timepointAt(stored["staged"][stage].toInt());
        ++stage;
    }
    if (stored.contains("throttled"))
        memory.throttled = timepointAt(stored["throttled"].toInt());
    return memory;
}

bool isWorsening(const AlertEvent& event) {
    return event.kind == AlertKind::CloseToThrottling || event.kind == AlertKind::NewStage;
}

} // namespace

EpisodeLog::EpisodeLog(const QJsonObject& stored)
    : watch_(memoryIn(stored)), told_(static_cast<Stage>(stored["told"].toInt(std::to_underlying(Stage::None)))) {}

QJsonObject EpisodeLog::toJson() const {
    const AlertWatch::Memory& memory = watch_.memory();
    QJsonArray staged;
    for (const Timepoint lastHeld : memory.staged)
        staged << indexOf(lastHeld);
    QJsonObject json{{"seenUntil", indexOf(memory.seenUntil)},
                     {"warned", indexOf(memory.warned)},
                     {"staged", staged},
                     {"wasCurrent", memory.wasCurrent},
                     {"told", std::to_underlying(told_)}};
    if (memory.throttled)
        json.insert("throttled", indexOf(*memory.throttled));
    return json;
}

bool EpisodeLog::isNews(const AlertEvent& event) {
    if (event.kind == AlertKind::ThrottlingEnded)
        told_ = Stage::None;
    if (!isWorsening(event))
        return true;
    const Stage stage = event.health.row.value().stage;
    // Users do not notice carryforward alone.
    if (!isThrottled(stage))
        return !isThrottled(told_) && event.health.level != Health::Level::Fine;
    const bool isWorse = stage > told_;
    told_ = std::max(told_, stage);
    return isWorse;
}

std::vector<AlertEvent> EpisodeLog::update(const History& history, Instant now, const AlertRules& rules) {
    std::vector<AlertEvent> news;
    std::optional<Timepoint> throttledBefore = watch_.memory().throttled;
    for (const AlertEvent& event : watch_.update(history, now, rules)) {
        // After a gap in the data, throttling is a new incident, though the end of the last was never seen.
        const Timepoints reach = kIncidentBreak + kOneTimepoint;
        const bool isAfterGap =
            event.kind == AlertKind::NewStage && throttledBefore &&
            incidentsIn(history.lifecycle().throttled, {*throttledBefore - reach, event.at + kOneTimepoint}).size() > 1;
        if (isAfterGap)
            told_ = Stage::None;
        if (isAfterGap || (!throttledBefore && event.health.level == Health::Level::Throttling))
            throttledBefore = event.at + reach;
        if (!isNews(event))
            continue;
        if (!news.empty() && isWorsening(news.back()) && isWorsening(event) && !isAfterGap)
            news.pop_back();
        news.push_back(event);
    }
    return news;
}

} // namespace headroom
