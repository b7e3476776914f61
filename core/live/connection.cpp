#include "core/live/connection.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/model/time_text.h"

#include <QCryptographicHash>
#include <QHostAddress>
#include <QSettings>

namespace headroom {

bool isLoopback(const QUrl& url) {
    return url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
}

QUrl Connection::origin() const {
    const QString typed = cluster.trimmed();
    const QUrl url(typed.contains("://") ? typed : "https://" + typed, QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || !url.userInfo().isEmpty())
        throw Error(Text::tr("That is not a query URI. Copy it from the eventhouse's overview; it looks like "
                             "https://name.z1.kusto.fabric.microsoft.com."));
    if (url.scheme() != "https" && !(url.scheme() == "http" && isLoopback(url)))
        throw Error(Text::tr("The query URI has to begin with https://, since a token is never sent unencrypted."));
    if (url.host().startsWith("ingest-"))
        throw Error(Text::tr("That is the ingestion URI. Use the query URI, which lacks the \"ingest-\"."));
    return url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

void Connection::check() const {
    origin();
    if (database.trimmed().isEmpty())
        throw Error(Text::tr("Name the KQL database that holds the events."));
    if (from && until && *until < *from)
        throw Error(Text::tr("The period ends before it starts."));
}

QString settingsGroupOf(const QString& storePath) {
    return "places/" + QCryptographicHash::hash(storePath.toUtf8(), QCryptographicHash::Md5).toHex();
}

LiveSources LiveSources::savedFor(const QString& storePath) {
    QSettings settings;
    settings.beginGroup(settingsGroupOf(storePath) + "/live");
    LiveSources sources{{},
                        std::chrono::minutes(std::clamp(settings.value("syncEveryMinutes").toInt(), 0, 1440)),
                        settings.value("folder").toString()};
    if (settings.contains("cluster"))
        sources.connection = {
            settings.value("cluster").toString(),         settings.value("database").toString(),
            settings.value("tables").toStringList(),      settings.value("capacities").toStringList(),
            parseTime(settings.value("from").toString()), parseTime(settings.value("until").toString())};
    return sources;
}

void LiveSources::saveFor(const QString& storePath) const {
    QSettings settings;
    settings.beginGroup(settingsGroupOf(storePath) + "/live");
    settings.remove({});
    settings.setValue("folder", folder);
    if (!connection)
        return;
    settings.setValue("syncEveryMinutes", static_cast<int>(syncEvery.count()));
    settings.setValue("cluster", connection->origin().toString());
    settings.setValue("database", connection->database);
    settings.setValue("tables", connection->tables);
    settings.setValue("capacities", connection->capacities);
    for (const auto& [key, time] : {std::pair("from", connection->from), std::pair("until", connection->until)})
        settings.setValue(key, time ? qstr(format::iso(*time)) : QString());
}

} // namespace headroom
