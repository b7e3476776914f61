#pragma once

#include "core/live/connection.h"
#include "core/live/sign_in.h"
#include "core/model/error.h"
#include "core/storage/scratch_folder.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonObject>
#include <QNetworkAccessManager>

#include <functional>
#include <memory>

namespace headroom {

struct KustoQuery {
    QString text;
    /// KQL literals, by the names that the text declares.
    QJsonObject parameters{};
};

/// The result was more than Kusto would give: ask for less.
class ResultTooLarge : public Error {
public:
    using Error::Error;
};

class UnknownTable : public Error {
public:
    using Error::Error;
};

/// A short result, held in memory.
struct KustoRows {
    QStringList columns;
    QJsonArray rows;
};

/// Runs read-only queries through Kusto's REST API, and waits for them. It tries again after throttling and passing
/// faults, and follows no redirect.
class KustoClient {
public:
    struct Hooks {
        std::stop_token stop{};
        /// Hears why there is a wait.
        std::function<void(const QString&)> waiting{};
        /// Doubles with each try.
        Milliseconds firstBackoff = 500ms;
    };

    KustoClient(const Connection& connection, Hooks hooks);
    ~KustoClient();
    KustoClient(const KustoClient&) = delete;
    KustoClient& operator=(const KustoClient&) = delete;

    /// Gives `read` the path of a temporary file with the reply. If that throws CutShort, the query is tried again, or
    /// ResultTooLarge is thrown.
    void query(const KustoQuery& query, const std::function<void(const QString& path)>& read);
    KustoRows rowsOf(const KustoQuery& query);

private:
    struct Answer;

    Answer post(const KustoQuery& query, QFile& body);
    /// Returns what went wrong if that may pass, and throws if not.
    QString faultToRetry(const Answer& answer, QFile& body);
    void wait(Milliseconds length, const QString& reason) const;

    QUrl origin_;
    QString database_;
    Hooks hooks_;
    SignIn signIn_;
    /// Holds the reply that is being read.
    ScratchFolder scratch_;
    bool justRenewed_ = false;
    std::unique_ptr<QNetworkAccessManager> network_;
};

} // namespace headroom
