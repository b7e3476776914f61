#include "core/notify/webhook.h"

#include "core/live/connection.h"
#include "core/live/network_access.h"
#include "core/live/waiting.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QMetaEnum>
#include <QNetworkReply>

namespace headroom {
namespace {

constexpr int kPostTries = 3;

/// Nothing if the post was taken.
std::optional<PostFailure> failureOfPost(const QNetworkReply& reply, bool wasSent) {
    using enum PostFailure::Kind;
    constexpr int kSuccessClass = 2;
    constexpr std::array kRefusalsOfMessage{400, 413};
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status / 100 == kSuccessClass)
        return std::nullopt;
    if (status != 0)
        return PostFailure(std::ranges::contains(kRefusalsOfMessage, status) ? Refused : NotDelivered,
                           Text::tr("The webhook answered with status %1.").arg(status));
    if (reply.error() == QNetworkReply::OperationCanceledError)
        return PostFailure(wasSent ? Unanswered : NotDelivered, Text::tr("The webhook did not answer in time."));
    // Qt's own text for an error can hold the URL.
    return PostFailure(NotDelivered,
                       Text::tr("The webhook could not be reached (%1).")
                           .arg(QMetaEnum::fromType<QNetworkReply::NetworkError>().valueToKey(reply.error())));
}

std::unique_ptr<QNetworkAccessManager> networkFor(const QUrl& url, Milliseconds timeout) {
    try {
        return networkAccessTo(url, timeout);
    } catch (const Error& error) {
        throw PostFailure(PostFailure::Kind::NotDelivered, messageOf(error));
    }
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

Webhook::Webhook(const QString& url, PostTiming timing) : url_(url.trimmed(), QUrl::StrictMode), timing_(timing) {
    if (const QString fault = faultOf(url); !fault.isEmpty())
        throw Error(fault);
}

QString Webhook::fingerprint() const {
    constexpr qsizetype kBytes = 4;
    return QString::fromLatin1(
        QCryptographicHash::hash(url_.toEncoded(), QCryptographicHash::Sha256).first(kBytes).toHex());
}

void Webhook::post(const QJsonObject& message, const std::stop_token& stop) const {
    const auto network = networkFor(url_, timing_.timeout);
    QNetworkRequest request(url_);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    Milliseconds wait = timing_.firstWait;
    for (int tries = 1;; ++tries) {
        const std::unique_ptr<QNetworkReply> reply(
            network->post(request, QJsonDocument(message).toJson(QJsonDocument::Compact)));
        bool wasSent = false;
        QEventLoop loop;
        QObject::connect(reply.get(), &QNetworkReply::requestSent, &loop, [&wasSent] { wasSent = true; });
        // Only the status matters, so no body is waited for.
        QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, &QEventLoop::quit);
        QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
        runUntilQuit(loop, stop);
        if (const std::optional<QString> refusal = proxyRefusalOf(reply->error()))
            throw PostFailure(PostFailure::Kind::NotDelivered, *refusal);
        const std::optional<PostFailure> failure = failureOfPost(*reply, wasSent);
        if (!failure)
            return;
        if (tries == kPostTries || failure->kind() != PostFailure::Kind::NotDelivered)
            throw PostFailure(*failure);
        sleepFor(wait, stop);
        wait *= 2;
    }
}

} // namespace headroom
