#pragma once

#include "core/model/timepoint.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>

#include <memory>

namespace headroom {

/// The environment variable that names a proxy in place of the system's: http://[USER:PASSWORD@]HOST:PORT.
inline constexpr const char* kProxyVariable = "HEADROOM_PROXY";

/// For requests that carry a secret to one server. It follows no redirect, and goes through the proxy unless the server
/// is on this computer. Throws if that variable names no proxy.
std::unique_ptr<QNetworkAccessManager> networkAccessTo(const QUrl& server, Milliseconds timeout);

/// What to tell the admin if a proxy wants a password. Trying again would only risk locking the account.
std::optional<QString> proxyRefusalOf(QNetworkReply::NetworkError error);

} // namespace headroom
