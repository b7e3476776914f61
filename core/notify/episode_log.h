#pragma once

#include "core/history/alert_watch.h"

#include <QJsonObject>

namespace headroom {

/// Which of one capacity's alerts a channel has yet to hear. It can be stored, so that each run goes on from the last.
class EpisodeLog {
public:
    /// From `toJson`, or empty.
    explicit EpisodeLog(const QJsonObject& stored);
    QJsonObject toJson() const;

    /// What is worth a post since the last call, oldest first. An incident is told of when it begins, when it gets
    /// worse and when it ends; of several steps at once, only the worst.
    std::vector<AlertEvent> update(const History& history, Instant now, const AlertRules& rules);

private:
    /// Also notes that it is told.
    bool isNews(const AlertEvent& event);

    AlertWatch watch_;
    /// The worst stage told of in the incident that lasts.
    Stage told_ = Stage::None;
};

} // namespace headroom
