#pragma once

#include "core/model/error.h"
#include "core/model/timepoint.h"

#include <QJsonObject>
#include <QUrl>

#include <stop_token>

namespace headroom {

/// The environment variable that gives `check --notify` its webhook.
inline constexpr const char* kWebhookVariable = "HEADROOM_WEBHOOK";

class PostFailure : public Error {
public:
    enum class Kind : std::uint8_t {
        /// Any other message would have failed too.
        NotDelivered,
        /// The fault may lie in this message.
        Refused,
        /// It was sent, and may have been taken.
        Unanswered,
    };

    PostFailure(Kind kind, const QString& message) : Error(message), kind_(kind) {}
    Kind kind() const { return kind_; }

private:
    Kind kind_;
};

struct PostTiming {
    /// Between tries; it doubles.
    Milliseconds firstWait = 1s;
    Milliseconds timeout = 20s;
};

/// Where alerts are posted. Its URL is a secret, so no message names any part of it.
class Webhook {
public:
    /// Empty if the URL is HTTPS, or on this computer.
    static QString faultOf(const QString& url);
    /// Throws for a URL with a fault.
    explicit Webhook(const QString& url, PostTiming timing = {});

    /// Tells it from other webhooks, and gives nothing of the URL away.
    QString fingerprint() const;
    /// Throws a PostFailure after three tries, or after one that another cannot mend. It follows no redirect.
    void post(const QJsonObject& message, const std::stop_token& stop = {}) const;

private:
    QUrl url_;
    PostTiming timing_;
};

} // namespace headroom
