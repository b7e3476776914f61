#pragma once

#include "core/model/timepoint.h"

#include <QJsonObject>
#include <QUrl>

#include <stop_token>

namespace headroom {

/// The environment variable that gives `check --notify` its webhook.
inline constexpr const char* kWebhookVariable = "HEADROOM_WEBHOOK";

/// Where alerts are posted. Its URL is a secret, so no message names any part of it.
class Webhook {
public:
    /// Empty if the URL is HTTPS, or on this computer.
    static QString faultOf(const QString& url);
    /// Throws for a URL with a fault. The wait between tries doubles.
    explicit Webhook(const QString& url, Milliseconds firstWait = 1s);

    /// Tries three times, and then throws. It follows no redirect.
    void post(const QJsonObject& message, const std::stop_token& stop = {}) const;

private:
    QUrl url_;
    Milliseconds firstWait_;
};

} // namespace headroom
