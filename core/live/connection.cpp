#include "core/live/connection.h"

#include "core/live/sign_in.h"
#include "core/model/error.h"

#include <QHostAddress>

namespace headroom {

bool isLoopback(const QUrl& url) {
    return url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
}

bool isSafeForSecrets(const QUrl& url) {
    return url.scheme() == "https" || (url.scheme() == "http" && isLoopback(url));
}

QUrl Connection::origin() const {
    const QString typed = cluster.trimmed();
    const QUrl url(typed.contains("://") ? typed : "https://" + typed, QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || !url.userInfo().isEmpty())
        throw Error(Text::tr("That is not a query URI. Copy it from the eventhouse's overview; it looks like "
                             "https://name.z1.kusto.fabric.microsoft.com."));
    if (!isSafeForSecrets(url))
        throw Error(Text::tr("The query URI has to begin with https://, since a token is never sent unencrypted."));
    if (url.host().startsWith("ingest-"))
        throw Error(Text::tr("That is the ingestion URI. Use the query URI, which lacks the \"ingest-\"."));
    return url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

void Connection::check() const {
    origin();
    if (database.trimmed().isEmpty())
        throw Error(Text::tr("Name the KQL database that holds the events."));
    checkTenant(tenant);
    if (from && until && *until < *from)
        throw Error(Text::tr("The period ends before it starts."));
}

} // namespace headroom
