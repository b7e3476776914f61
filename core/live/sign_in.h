#pragma once

#include <QUrl>

#include <stop_token>

namespace headroom {

/// The bearer token for one eventhouse: HEADROOM_TOKEN if that is set, or else the Azure CLI's. It lives only here.
class SignIn {
public:
    /// Throws if the token would have to come from the Azure CLI, and `origin` is not on one of Microsoft's Kusto
    /// domains. Without a tenant, the Azure CLI takes the one that it last signed in to.
    explicit SignIn(const QUrl& origin, const QString& tenant = {});

    const QByteArray& token(const std::stop_token& stop);
    /// Drops a token that was refused. Returns false if no other can be had.
    bool renew();
    bool usesAzureCli() const { return usesAzureCli_; }
    /// What to run to sign in with the Azure CLI. It needs no Azure subscription, which many Fabric admins lack.
    QString loginCommand() const;

    /// Text from the server, with the token taken out in case it is echoed.
    QString scrubbed(QString text) const { return token_.isEmpty() ? text : text.replace(token_, "[token]"); }

private:
    /// Runs `az account get-access-token`, without a shell.
    QByteArray askAzureCli(const std::stop_token& stop) const;

    QUrl origin_;
    QString tenant_;
    QByteArray token_;
    bool usesAzureCli_;
};

bool isMicrosoftKusto(const QUrl& origin);

} // namespace headroom
