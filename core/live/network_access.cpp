#include "core/live/network_access.h"

#include "core/live/connection.h"
#include "core/model/error.h"

#include <QNetworkProxy>

namespace headroom {
namespace {

QNetworkProxy proxyNamed(const QString& address) {
    const QUrl url(address.trimmed(), QUrl::StrictMode);
    if (url.scheme() != "http" || url.host().isEmpty() || url.port() < 0)
        throw Error(Text::tr(
            "HEADROOM_PROXY has to look like http://HOST:PORT or http://USER:PASSWORD@HOST:PORT. In a name or a "
            "password, write signs as in a URL: %40 for @, and %5C for a backslash."));
    return {QNetworkProxy::HttpProxy, url.host(), static_cast<quint16>(url.port()), url.userName(), url.password()};
}

} // namespace

std::unique_ptr<QNetworkAccessManager> networkAccessTo(const QUrl& server, Milliseconds timeout) {
    auto network = std::make_unique<QNetworkAccessManager>();
    network->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    network->setTransferTimeout(static_cast<int>(timeout.count()));
    // Left alone, Qt asks the system for its proxy.
    if (isLoopback(server))
        network->setProxy(QNetworkProxy::NoProxy);
    else if (const QString address = qEnvironmentVariable(kProxyVariable); !address.isEmpty())
        network->setProxy(proxyNamed(address));
    return network;
}

std::optional<QString> proxyRefusalOf(QNetworkReply::NetworkError error) {
    if (error != QNetworkReply::ProxyAuthenticationRequiredError)
        return std::nullopt;
    if (qEnvironmentVariableIsEmpty(kProxyVariable))
        return Text::tr("Your proxy wants a user name and a password. Set the environment variable %1 to "
                        "http://USER:PASSWORD@HOST:PORT, and start Headroom again.")
            .arg(kProxyVariable);
    return Text::tr("Your proxy wants a user name and a password, and did not get the right ones from %1.")
        .arg(kProxyVariable);
}

} // namespace headroom
