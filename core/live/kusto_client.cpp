#include "core/live/kusto_client.h"

#include "core/import/document_importer.h"
#include "core/import/rows/kusto_reply.h"
#include "core/live/kusto_faults.h"
#include "core/model/format.h"

#include <QDir>
#include <QEventLoop>
#include <QJsonDocument>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QNetworkRequest>
#include <QUuid>

#include <condition_variable>
#include <mutex>
#include <utility>

namespace headroom {

namespace {

constexpr qsizetype kLongestQuote = 400;
constexpr int kMostFaults = 5;
constexpr int kMostThrottles = 12;
constexpr Milliseconds kLongestWait = 10min;
/// Kusto stops at 64 MB of data, which is more than that as JSON.
constexpr qint64 kLargestReplyBytes = qint64{1} << 30;
constexpr qint64 kLargestShortReplyBytes = qint64{32} << 20;
constexpr qint64 kReadBufferBytes = qint64{4} << 20;
constexpr qint64 kErrorBodyBytes = qint64{64} << 10;
/// Kusto gives a query four minutes.
constexpr Milliseconds kTransferTimeout = 5min;
/// A gateway timeout that comes sooner is from a gateway, and no query that ran out of time.
constexpr Milliseconds kSoonestQueryTimeout = 1min;
constexpr int kMostBackoffDoublings = 7;
/// Keeps a wild Retry-After from overflowing.
constexpr double kLongestRetryAfterS = 1e9;

namespace http {
constexpr int kOk = 200;
constexpr int kFirstRedirect = 300;
constexpr int kBadRequest = 400;
constexpr int kUnauthorized = 401;
constexpr int kForbidden = 403;
constexpr int kNotFound = 404;
constexpr int kRequestTimeout = 408;
constexpr int kTooManyRequests = 429;
constexpr int kFirstServerError = 500;
constexpr int kGatewayTimeout = 504;

bool isError(int status) {
    return status >= kBadRequest;
}

bool isRedirect(int status) {
    return status >= kFirstRedirect && !isError(status);
}

/// Whether the same request would fail again.
bool isLastingError(int status) {
    return isError(status) && status < kFirstServerError && status != kRequestTimeout && status != kTooManyRequests;
}
} // namespace http

/// Seconds, or a date.
std::optional<Milliseconds> retryAfter(const QByteArray& header) {
    bool isNumber = false;
    if (const double seconds = header.trimmed().toDouble(&isNumber); isNumber && seconds >= 0)
        return Milliseconds(std::llround(std::min(seconds, kLongestRetryAfterS) * kMsPerSecond));
    const QDateTime date = QDateTime::fromString(QString(header).replace("GMT", "+0000"), Qt::RFC2822Date);
    return date.isValid() ? std::optional(std::max(0ms, instantOf(date) - currentInstant())) : std::nullopt;
}

[[noreturn]] void throwNoRoom(const QFile& body) {
    throw Error(
        Text::tr("A reply needs room in %1: %2.").arg(QDir::toNativeSeparators(QDir::tempPath()), body.errorString()));
}

void requireKustoReply(QFile& body, const QUrl& origin) {
    const QByteArray head = body.seek(0) ? body.read(kReplyHeadBytes).trimmed() : QByteArray();
    if (head.startsWith('<'))
        throw Error(
            Text::tr("%1 answered with a web page, not a query result. Check the query URI.").arg(origin.authority()));
    if (!isKustoReply(head.toStdString()))
        throw CutShort(Text::tr("the reply holds no result"));
}

QString throttledHostAdvice() {
    return Text::tr("The capacity that hosts the eventhouse is throttled, so Fabric rejects its queries. Host the "
                    "eventhouse on another capacity than those that it watches.");
}

QString rejectedSignInAdvice(const SignIn& signIn, const QUrl& origin) {
    if (signIn.usesAzureCli())
        return Text::tr("The eventhouse did not accept the sign-in (401). Run \"%1\" with an account of its tenant.")
            .arg(signIn.loginCommand());
    return Text::tr("The eventhouse did not accept HEADROOM_TOKEN (401). It has expired, or is for another "
                    "resource: get a new one for %1.")
        .arg(origin.toString());
}

} // namespace

struct KustoClient::Answer {
    int status = 0;
    QNetworkReply::NetworkError error = QNetworkReply::NoError;
    QString errorText;
    std::optional<Milliseconds> retryAfter;
    Milliseconds took{};
};

KustoClient::KustoClient(const Connection& connection, Hooks hooks)
    : origin_(connection.origin()), database_(connection.database.trimmed()), hooks_(std::move(hooks)),
      signIn_(origin_, connection.tenant), network_(std::make_unique<QNetworkAccessManager>()) {
    connection.check();
    network_->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    network_->setTransferTimeout(static_cast<int>(kTransferTimeout.count()));
    if (isLoopback(origin_))
        network_->setProxy(QNetworkProxy::NoProxy);
}

KustoClient::~KustoClient() = default;

KustoClient::Answer KustoClient::post(const KustoQuery& query, QFile& body) {
    QNetworkRequest request(origin_.resolved(QUrl("/v2/rest/query")));
    request.setRawHeader("Authorization", "Bearer " + signIn_.token(hooks_.stop));
    request.setRawHeader("Accept", "application/json");
    request.setRawHeader("Content-Type", "application/json; charset=utf-8");
    request.setRawHeader("x-ms-app", "Headroom");
    request.setRawHeader("x-ms-readonly", "true");
    request.setRawHeader("x-ms-client-request-id",
                         "Headroom.Sync;" + QUuid::createUuid().toByteArray(QUuid::WithoutBraces));
    request.setDecompressedSafetyCheckThreshold(kLargestReplyBytes); // Events pack better than Qt thinks is honest.
    const QJsonObject json{{"db", database_},
                           {"csl", query.text},
                           {"properties", QJsonObject{{"Options", QJsonObject{}}, {"Parameters", query.parameters}}}};
    const std::unique_ptr<QNetworkReply> reply(
        network_->post(request, QJsonDocument(json).toJson(QJsonDocument::Compact)));
    reply->setReadBufferSize(kReadBufferBytes);

    const Instant sent = currentInstant();
    QEventLoop loop;
    bool written = true;
    const auto spool = [&] {
        const QByteArray bytes = reply->isOpen() ? reply->readAll() : QByteArray();
        written = written && body.write(bytes) == bytes.size();
        if (!written || body.pos() > kLargestReplyBytes)
            loop.quit();
    };
    QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, spool);
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    const std::stop_callback onStop(hooks_.stop,
                                    [&] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
    loop.exec();
    throwIfStopped(hooks_.stop);
    spool();
    if (!written || !body.flush())
        throwNoRoom(body);
    if (body.pos() > kLargestReplyBytes)
        throw ResultTooLarge(Text::tr("The reply is larger than 1 GB."));
    return {.status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(),
            .error = reply->error(),
            .errorText = reply->errorString(),
            .retryAfter = retryAfter(reply->rawHeader("Retry-After")),
            .took = currentInstant() - sent};
}

QString KustoClient::faultToRetry(const Answer& answer, QFile& body) {
    body.seek(0);
    const QByteArray head = body.read(kErrorBodyBytes);
    const QJsonDocument json = QJsonDocument::fromJson(head);
    const QString said = signIn_.scrubbed(json.isObject() ? kustoErrorText(json.object()) : QString::fromUtf8(head))
                             .simplified()
                             .left(kLongestQuote);
    const QString saidToo = said.isEmpty() ? QString() : ' ' + Text::tr("It said: %1").arg(said);
    const int status = answer.status;
    if (status == http::kUnauthorized) {
        if (!std::exchange(justRenewed_, true) && signIn_.renew())
            return Text::tr("The token has expired.");
        throw Error(rejectedSignInAdvice(signIn_, origin_));
    }
    if (http::isError(status) && saysCapacityIsThrottled(QString::fromUtf8(head)))
        return throttledHostAdvice() + saidToo;
    if (status == http::kForbidden)
        throw Error(Text::tr("You are signed in, but may not read the database \"%1\" (403). Ask for the Viewer role "
                             "on it or on its workspace.")
                        .arg(database_) +
                    saidToo);
    if (http::isRedirect(status))
        throw Error(Text::tr("%1 answered with a redirect (%2), which a token never follows. Check the query URI.")
                        .arg(origin_.authority())
                        .arg(status));
    if (status == http::kBadRequest && said.contains("resolve table", Qt::CaseInsensitive))
        throw UnknownTable(said);
    if (status == http::kNotFound || (status == http::kBadRequest && head.contains("EntityNotFound")))
        throw Error(Text::tr("%1 has no database \"%2\", or is no eventhouse. Check the name and the query URI.")
                        .arg(origin_.authority(), database_) +
                    saidToo);
    const QString fault =
        http::isError(status)
            ? Text::tr("The eventhouse answered with status %1.").arg(status) + saidToo
            : Text::tr("The connection to %1 failed: %2.").arg(origin_.authority(), signIn_.scrubbed(answer.errorText));
    const bool ranOutOfTime = status == http::kGatewayTimeout && answer.took > kSoonestQueryTimeout;
    if (ranOutOfTime || (status == http::kBadRequest && saysQueryIsTooLarge(said)))
        throw ResultTooLarge(fault);
    if (http::isLastingError(status) || answer.error == QNetworkReply::SslHandshakeFailedError)
        throw Error(fault);
    return status == http::kTooManyRequests ? Text::tr("The eventhouse is throttling queries (429).") : fault;
}

void KustoClient::query(const KustoQuery& query, const std::function<void(const QString&)>& read) {
    justRenewed_ = false;
    int faults = 0;
    int throttles = 0;
    while (true) {
        QFile body(scratch_.filePath("reply"));
        if (!body.open(QIODevice::ReadWrite | QIODevice::Truncate))
            throwNoRoom(body);
        const Answer answer = post(query, body);
        QString fault;
        try {
            if (answer.status == http::kOk && answer.error == QNetworkReply::NoError) {
                requireKustoReply(body, origin_);
                read(body.fileName());
                return;
            }
            fault = faultToRetry(answer, body);
        } catch (const CutShort& cut) {
            const QString said = signIn_.scrubbed(messageOf(cut)).simplified();
            fault = Text::tr("The query failed part way: %1").arg(said.left(kLongestQuote));
            if (saysCapacityIsThrottled(said))
                fault = throttledHostAdvice() + ' ' + fault;
            if (saysQueryIsTooLarge(said))
                throw ResultTooLarge(fault);
        }
        int& tries = answer.status == http::kTooManyRequests ? throttles : faults;
        ++tries;
        const Milliseconds backoff = hooks_.firstBackoff * (1 << std::min(tries - 1, kMostBackoffDoublings));
        const Milliseconds pause = answer.retryAfter.value_or(backoff);
        if (faults >= kMostFaults || throttles >= kMostThrottles || pause > kLongestWait)
            throw Error(fault + ' ' + Text::tr("Try again later; what was pulled so far is kept."));
        wait(pause, fault);
    }
}

void KustoClient::wait(Milliseconds length, const QString& reason) const {
    if (hooks_.waiting)
        hooks_.waiting(Text::tr("%1 Trying again in %2")
                           .arg(reason, format::duration(std::chrono::duration<double>(length) / 1min)));
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, hooks_.stop, length, [] { return false; });
    throwIfStopped(hooks_.stop);
}

KustoRows KustoClient::rowsOf(const KustoQuery& query) {
    KustoRows result;
    this->query(query, [&](const QString& path) {
        QFile file(path);
        const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.read(kLargestShortReplyBytes) : QByteArray();
        result = {};
        const QJsonArray frames = QJsonDocument::fromJson(bytes).array();
        for (const auto& each : frames) {
            const QJsonValue frame = each;
            if (frame["HasErrors"].toBool() || frame["Cancelled"].toBool())
                throw CutShort(kustoErrorText(frame));
            if (frame["TableKind"] != "PrimaryResult")
                continue;
            result.rows = frame["Rows"].toArray();
            for (const auto& column : frame["Columns"].toArray())
                result.columns << column.toObject().value("ColumnName").toString();
        }
        if (result.columns.isEmpty())
            throw CutShort(Text::tr("the reply is cut off, or holds no result"));
    });
    return result;
}

} // namespace headroom
