#pragma once

#include "core/model/timepoint.h"

#include <QUrl>

#include <stop_token>

namespace headroom {

/// The bearer token for one service: that of the service's own environment variable if it is set, or else the Azure
/// CLI's. It lives only here. Without a tenant, the Azure CLI takes the one that it last signed in to.
class SignIn {
public:
    /// Reads HEADROOM_TOKEN. Throws if the token would have to come from the Azure CLI, and `origin` is not on one of
    /// Microsoft's Kusto domains.
    static SignIn forEventhouse(const QUrl& origin, const QString& tenant = {});
    /// Reads HEADROOM_POWERBI_TOKEN.
    static SignIn forPowerBi(const QString& tenant = {});

    const QByteArray& token(const std::stop_token& stop);
    /// Drops a token that was refused. Returns false if no other can be had.
    bool renew();
    bool usesAzureCli() const { return usesAzureCli_; }
    /// What to run to sign in with the Azure CLI. It needs no Azure subscription, which many Fabric admins lack.
    QString loginCommand() const;
    /// Whether there is a token to be had.
    bool isSignedIn(const std::stop_token& stop);
    /// Runs that command, which opens a browser, and waits for it.
    void logIn(const std::stop_token& stop) const;

    /// Text from the server, with the token taken out in case it is echoed.
    QString scrubbed(const QString& text) const {
        return token_.isEmpty() ? text : QString(text).replace(token_, "[token]");
    }

private:
    SignIn(QString resource, const char* variable, QString tenant);

    /// Runs `az` for the tenant, and returns its output. The tenant and the resource have been checked to be plain
    /// words.
    QByteArray runAzureCli(QStringList arguments, Milliseconds longestWait, const std::stop_token& stop) const;

    /// What the token is for.
    QString resource_;
    const char* variable_;
    QString tenant_;
    QByteArray token_;
    bool usesAzureCli_;
};

bool isMicrosoftKusto(const QUrl& origin);
/// Throws unless it is empty, an id or a domain.
void checkTenant(const QString& tenant);

} // namespace headroom
