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

/// Seconds, or a date.
std::optional<Milliseconds> retryAfter(const QByteArray& header) {
    bool isNumber = false;
    if (const double seconds = header.trimmed().toDouble(&isNumber); isNumber && seconds >= 0)
        return Milliseconds(std::llround(std::min(seconds, 1e9) * 1000));
    const QDateTime date = QDateTime::fromString(QString(header).replace("GMT", "+0000"), Qt::RFC2822Date);
    return date.isValid() ? std::optional(std::max(0ms, instantOf(date) - currentInstant())) : std::nullopt;
}

[[noreturn]] void throwNoRoom(const QFile& body) {
    throw Error(
        Text::tr("A reply needs room in %1: %2.").arg(QDir::toNativeSeparators(QDir::tempPath()), body.errorString()));
}

void requireKustoReply(QFile& body, const QUrl& origin) {
    const QByteArray head = body.seek(0) ? body.read(4096).trimmed() : QByteArray();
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
    network_->setTransferTimeout(static_cast<int>(Milliseconds(5min).count())); // Kusto gives a query four.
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
    reply->setReadBufferSize(qint64{4} << 20);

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
    return {reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(), reply->error(), reply->errorString(),
            retryAfter(reply->rawHeader("Retry-After")), currentInstant() - sent};
}

QString KustoClient::judge(const Answer& answer, QFile& body) {
    body.seek(0);
    const QByteArray head = body.read(qint64{64} << 10);
    const QJsonDocument json = QJsonDocument::fromJson(head);
    const QString said = signIn_.scrubbed(json.isObject() ? kustoErrorText(json.object()) : QString::fromUtf8(head))
                             .simplified()
                             .left(kLongestQuote);
    const QString saidToo = said.isEmpty() ? QString() : ' ' + Text::tr("It said: %1").arg(said);
    const int status = answer.status;
    if (status == 401 && !std::exchange(justRenewed_, true) && signIn_.renew())
        return Text::tr("The token has expired.");
    if (status == 401)
        throw Error(
            signIn_.usesAzureCli()
                ? Text::tr("The eventhouse did not accept the sign-in (401). Run \"%1\" with an account of its tenant.")
                      .arg(signIn_.loginCommand())
                : Text::tr("The eventhouse did not accept HEADROOM_TOKEN (401). It has expired, or is for another "
                           "resource: get a new one for %1.")
                      .arg(origin_.toString()));
    if (status >= 400 && saysCapacityIsThrottled(QString::fromUtf8(head)))
        return throttledHostAdvice() + saidToo;
    if (status == 403)
        throw Error(Text::tr("You are signed in, but may not read the database \"%1\" (403). Ask for the Viewer role "
                             "on it or on its workspace.")
                        .arg(database_) +
                    saidToo);
    if (status >= 300 && status < 400)
        throw Error(Text::tr("%1 answered with a redirect (%2), which a token never follows. Check the query URI.")
                        .arg(origin_.authority())
                        .arg(status));
    if (status == 400 && said.contains("resolve table", Qt::CaseInsensitive))
        throw UnknownTable(said);
    if (status == 404 || (status == 400 && head.contains("EntityNotFound")))
        throw Error(Text::tr("%1 has no database \"%2\", or is no eventhouse. Check the name and the query URI.")
                        .arg(origin_.authority(), database_) +
                    saidToo);
    const QString fault =
        status >= 400
            ? Text::tr("The eventhouse answered with status %1.").arg(status) + saidToo
            : Text::tr("The connection to %1 failed: %2.").arg(origin_.authority(), signIn_.scrubbed(answer.errorText));
    // A 504 that comes at once is from a gateway, and no query that ran out of time.
    if ((status == 504 && answer.took > 1min) || (status == 400 && saysQueryIsTooLarge(said)))
        throw ResultTooLarge(fault);
    if ((status >= 400 && status < 500 && status != 408 && status != 429) ||
        answer.error == QNetworkReply::SslHandshakeFailedError)
        throw Error(fault);
    return status == 429 ? Text::tr("The eventhouse is throttling queries (429).") : fault;
}

void KustoClient::query(const KustoQuery& query, const std::function<void(const QString&)>& read) {
    justRenewed_ = false;
    for (int faults = 0, throttles = 0;;) {
        QFile body(scratch_.filePath("reply"));
        if (!body.open(QIODevice::ReadWrite | QIODevice::Truncate))
            throwNoRoom(body);
        const Answer answer = post(query, body);
        QString fault;
        try {
            if (answer.status == 200 && answer.error == QNetworkReply::NoError) {
                requireKustoReply(body, origin_);
                return read(body.fileName());
            }
            fault = judge(answer, body);
        } catch (const CutShort& cut) {
            const QString said = signIn_.scrubbed(messageOf(cut)).simplified();
            fault = Text::tr("The query failed part way: %1").arg(said.left(kLongestQuote));
            if (saysCapacityIsThrottled(said))
                fault = throttledHostAdvice() + ' ' + fault;
            if (saysQueryIsTooLarge(said))
                throw ResultTooLarge(fault);
        }
        const int tries = ++(answer.status == 429 ? throttles : faults);
        const Milliseconds pause = answer.retryAfter.value_or(hooks_.firstBackoff * (1 << std::min(tries - 1, 7)));
        if (faults >= kMostFaults || throttles >= kMostThrottles || pause > kLongestWait)
            throw Error(fault + ' ' + Text::tr("Try again later; what was pulled so far is kept."));
        wait(pause, fault);
    }
}

void KustoClient::wait(Milliseconds length, const QString& reason) const {
    if (hooks_.waiting)
        hooks_.waiting(Text::tr("%1 Trying again in %2")
                           .arg(reason, format::duration(static_cast<double>(length.count()) / 60'000)));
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
