#include "core/live/service_client.h"

#include "core/import/document_importer.h"
#include "core/live/network_access.h"
#include "core/live/waiting.h"
#include "core/model/format.h"
#include "core/platform/files.h"

#include <QDir>
#include <QJsonDocument>
#include <QNetworkReply>
#include <QNetworkRequest>

#include <utility>

namespace headroom {

namespace {

constexpr qsizetype kLongestQuote = 400;
constexpr int kMostFaults = 5;
constexpr int kMostThrottles = 12;
constexpr Milliseconds kLongestWait = 10min;
/// Kusto stops at 64 MB of data, which is more than that as JSON.
constexpr qint64 kLargestReplyBytes = qint64{1} << 30;
constexpr qint64 kReadBufferBytes = qint64{4} << 20;
constexpr qint64 kErrorBodyBytes = qint64{64} << 10;
/// Kusto and Power BI give a query about four minutes.
constexpr Milliseconds kTransferTimeout = 5min;
/// A gateway timeout that comes sooner is from a gateway, and no query that ran out of time.
constexpr Milliseconds kSoonestQueryTimeout = 1min;
constexpr int kMostBackoffDoublings = 7;
/// Keeps a wild Retry-After from overflowing.
constexpr double kLongestRetryAfterS = 1e9;

constexpr int kFirstRedirect = 300;
constexpr int kRequestTimeout = 408;
constexpr int kTooManyRequests = 429;
constexpr int kFirstServerError = 500;
constexpr int kGatewayTimeout = 504;

bool isErrorStatus(int status) {
    return status >= http::kBadRequest;
}

bool isRedirect(int status) {
    return status >= kFirstRedirect && !isErrorStatus(status);
}

/// Whether the same request would fail again.
bool isLastingError(int status) {
    return isErrorStatus(status) && status < kFirstServerError && status != kRequestTimeout &&
           status != kTooManyRequests;
}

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
        Text::tr("A reply needs room in %1: %2.").arg(QDir::toNativeSeparators(QDir::tempPath()), reasonOf(body)));
}

QString waitText(Milliseconds length) {
    return format::duration(std::chrono::duration<double>(length) / 1min);
}

} // namespace

struct ServiceClient::Answer {
    int status = 0;
    QNetworkReply::NetworkError error = QNetworkReply::NoError;
    QString errorText;
    std::optional<Milliseconds> retryAfter;
    Milliseconds took{};
};

QString ServiceClient::Refusal::quotedAfter(const QString& message) const {
    return said.isEmpty() ? message : message + ' ' + Text::tr("It said: %1").arg(said);
}

ServiceClient::ServiceClient(QUrl origin, SignIn signIn, Hooks hooks, RequestPacer pacer)
    : origin_(std::move(origin)), signIn_(std::move(signIn)), hooks_(std::move(hooks)), pacer_(std::move(pacer)),
      network_(networkAccessTo(origin_, kTransferTimeout)) {
    if (hooks_.mayLogIn && !signIn_.isSignedIn(hooks_.stop)) {
        announce(Text::tr("Sign in with the window that the Azure CLI has opened. It may be behind this one"));
        signIn_.logIn(hooks_.stop);
    }
}

ServiceClient::~ServiceClient() = default;

ServiceClient::Answer ServiceClient::exchange(const Request& request, QFile& body) {
    QUrl url = origin_;
    url.setPath(request.path);
    QNetworkRequest outgoing(url);
    outgoing.setRawHeader("Authorization", "Bearer " + signIn_.token(hooks_.stop));
    outgoing.setRawHeader("Accept", "application/json");
    if (request.body)
        outgoing.setRawHeader("Content-Type", "application/json; charset=utf-8");
    for (const auto& [name, value] : request.headers)
        outgoing.setRawHeader(name, value);
    outgoing.setDecompressedSafetyCheckThreshold(kLargestReplyBytes); // Events pack better than Qt thinks is honest.
    const std::unique_ptr<QNetworkReply> reply(
        request.body ? network_->post(outgoing, QJsonDocument(*request.body).toJson(QJsonDocument::Compact))
                     : network_->get(outgoing));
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
    runUntilQuit(loop, hooks_.stop);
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

QString ServiceClient::faultOfAnswer(const Answer& answer, QFile& body) {
    const int status = answer.status;
    const QString server = origin_.authority();
    if (const std::optional<QString> refusal = proxyRefusalOf(answer.error))
        throw Error(*refusal);
    if (isRedirect(status))
        throw Error(Text::tr("%1 answered with a redirect (%2), which a token never follows. Check the address.")
                        .arg(server, QString::number(status)));
    if (!isErrorStatus(status)) {
        QString fault = Text::tr("The connection to %1 failed: %2.").arg(server, signIn_.scrubbed(answer.errorText));
        if (answer.error == QNetworkReply::SslHandshakeFailedError)
            throw Error(fault);
        return fault;
    }

    const QByteArray head = body.read(kErrorBodyBytes);
    const QJsonDocument json = QJsonDocument::fromJson(head);
    const QString said = signIn_.scrubbed(json.isObject() ? errorTextOf(json.object()) : QString::fromUtf8(head));
    const Refusal refusal{.status = status, .head = head, .said = said.simplified().left(kLongestQuote)};
    if (refusesToken(refusal) && !std::exchange(justRenewed_, true) && signIn_.renew())
        return Text::tr("The token has expired.");
    if (const std::optional<QString> meaning = interpret(refusal))
        return *meaning;
    if (status == kTooManyRequests)
        return Text::tr("%1 is throttling queries (429).").arg(server);
    QString fault = refusal.quotedAfter(Text::tr("%1 answered with status %2.").arg(server, QString::number(status)));
    const bool ranOutOfTime = status == kGatewayTimeout && answer.took > kSoonestQueryTimeout;
    if (ranOutOfTime || (status == http::kBadRequest && saysTooLarge(refusal.said)))
        throw ResultTooLarge(fault);
    if (isLastingError(status))
        throw RequestFailed(fault, status);
    return fault;
}

QString ServiceClient::faultOfCutResult(const QString& error) const {
    const QString said = signIn_.scrubbed(error).simplified();
    const QString fault = Text::tr("The query failed part way: %1").arg(said.left(kLongestQuote));
    if (saysTooLarge(said))
        throw ResultTooLarge(fault);
    return (adviceOn(said) + ' ' + fault).trimmed();
}

void ServiceClient::send(const Request& request, const std::function<void(QFile&)>& read) {
    justRenewed_ = false;
    int faults = 0;
    int throttles = 0;
    while (true) {
        QFile body(scratch_.filePath("reply"));
        if (!body.open(QIODevice::ReadWrite | QIODevice::Truncate))
            throwNoRoom(body);
        awaitTurn();
        const Answer answer = exchange(request, body);
        if (hooks_.answered)
            hooks_.answered(
                {.status = answer.status, .networkError = answer.error, .bytes = body.pos(), .took = answer.took});
        body.seek(0);
        QString fault;
        try {
            if (answer.status == http::kOk && answer.error == QNetworkReply::NoError) {
                read(body);
                return;
            }
            fault = faultOfAnswer(answer, body);
        } catch (const CutShort& cut) {
            fault = faultOfCutResult(messageOf(cut));
        }
        int& tries = answer.status == kTooManyRequests ? throttles : faults;
        ++tries;
        const Milliseconds backoff = hooks_.firstBackoff * (1 << std::min(tries - 1, kMostBackoffDoublings));
        const Milliseconds pause = answer.retryAfter.value_or(backoff);
        if (faults >= kMostFaults || throttles >= kMostThrottles || pause > kLongestWait)
            throw RequestFailed(fault + ' ' + Text::tr("Try again later; what was pulled so far is kept."),
                                answer.status);
        wait(pause, Text::tr("%1 Trying again in %2").arg(fault, waitText(pause)));
    }
}

void ServiceClient::awaitTurn() {
    const Milliseconds pause = pacer_.book(std::chrono::steady_clock::now());
    if (pause > 0ms)
        wait(pause, Text::tr("Waiting %1 to stay within the limit on queries").arg(waitText(pause)));
}

void ServiceClient::announce(const QString& reasonForWait) const {
    if (hooks_.waiting)
        hooks_.waiting(reasonForWait);
}

void ServiceClient::wait(Milliseconds length, const QString& notice) const {
    announce(notice);
    sleepFor(length, hooks_.stop);
}

} // namespace headroom
