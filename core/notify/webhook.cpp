#include "core/notify/webhook.h"

#include "core/live/connection.h"
#include "core/live/waiting.h"
#include "core/model/error.h"

#include <QJsonDocument>
#include <QMetaEnum>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace headroom {
namespace {

constexpr int kPostTries = 3;
constexpr Milliseconds kPostTimeout = 10s;

/// Empty if the post was taken.
QString faultOfPost(const QNetworkReply& reply) {
    constexpr int kSuccessClass = 2;
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status / 100 == kSuccessClass)
        return {};
    if (status != 0)
        return Text::tr("The webhook answered with status %1.").arg(status);
    if (reply.error() == QNetworkReply::OperationCanceledError)
        return Text::tr("The webhook did not answer in time.");
    // Qt's own text for an error can hold the URL.
    return Text::tr("The webhook could not be reached (%1).")
        .arg(QMetaEnum::fromType<QNetworkReply::NetworkError>().valueToKey(reply.error()));
}

} // namespace

QString Webhook::faultOf(const QString& url) {
    const QUrl parsed(url.trimmed(), QUrl::StrictMode);
    if (!parsed.isValid() || parsed.host().isEmpty())
        return Text::tr("The webhook's address is not a URL. Copy all of it, from https:// on.");
    return isSafeForSecrets(parsed)
               ? QString()
               : Text::tr("The webhook's address has to begin with https://, since it is a secret.");
}

Webhook::Webhook(const QString& url, Milliseconds firstWait)
    : url_(url.trimmed(), QUrl::StrictMode), firstWait_(firstWait) {
    if (const QString fault = faultOf(url); !fault.isEmpty())
        throw Error(fault);
}

void Webhook::post(const QJsonObject& message, const std::stop_token& stop) const {
    QNetworkAccessManager network;
    network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    network.setTransferTimeout(static_cast<int>(kPostTimeout.count()));
    if (isLoopback(url_))
        network.setProxy(QNetworkProxy::NoProxy);
    QNetworkRequest request(url_);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    Milliseconds wait = firstWait_;
    for (int tries = 1;; ++tries) {
        const std::unique_ptr<QNetworkReply> reply(
            network.post(request, QJsonDocument(message).toJson(QJsonDocument::Compact)));
        QEventLoop loop;
        // Only the status matters, so no body is waited for.
        QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, &QEventLoop::quit);
        QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
        runUntilQuit(loop, stop);
        const QString fault = faultOfPost(*reply);
        if (fault.isEmpty())
            return;
        if (tries == kPostTries)
            throw Error(fault);
        sleepFor(wait, stop);
        wait *= 2;
    }
}

} // namespace headroom
