#pragma once

#include "core/notify/webhook.h"

#include <QJsonArray>

namespace headroom {

struct PostingOutcome {
    int posted = 0;
    /// They are kept for a day, and the next call tries them again.
    int waiting = 0;
    /// After a day, or after they were sent twice without an answer.
    int givenUp = 0;
    /// Why some are waiting.
    QString problem{};
};

/// The file that holds what one webhook has been told, and the messages that it has yet to take. It is not part of the
/// store, so that no import holds an alert back.
class Outbox {
public:
    explicit Outbox(QString path);

    /// Each capacity's EpisodeLog, by its id.
    QJsonObject& logs() { return logs_; }
    /// `namingUsers` is posted in its place for as long as users may be named.
    void add(Instant now, const QJsonObject& message, const std::optional<QJsonObject>& namingUsers);
    /// Oldest first, until the webhook fails. It saves before and after each post.
    PostingOutcome post(const Webhook& webhook, Instant now, bool withUsers, const std::stop_token& stop);

private:
    void save();

    QString path_;
    QJsonObject saved_;
    QJsonObject logs_;
    QJsonArray waiting_;
};

} // namespace headroom
