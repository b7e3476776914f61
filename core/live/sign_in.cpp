#include "core/live/sign_in.h"

#include "core/model/error.h"
#include "core/platform/scripts.h"

#include <QDeadlineTimer>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace headroom {

namespace {

constexpr int kHttpsPort = 443;
constexpr Milliseconds kLongestWaitForToken = 90s;
constexpr Milliseconds kLongestWaitForLogin = 5min;
constexpr int kStopCheckMs = 50;
constexpr int kWaitAfterKillMs = 1000;
constexpr qsizetype kLongestAzureCliQuote = 300;

/// Anything but a token's own characters could end the header that it goes into.
QByteArray checkedToken(QByteArray token, const QString& source) {
    static const QRegularExpression shape(R"re(\A"?(?:Bearer +)?([\w.~+/=-]+)"?\z)re",
                                          QRegularExpression::CaseInsensitiveOption);
    const auto match = shape.match(QString::fromLatin1(std::move(token).trimmed()));
    if (!match.hasMatch())
        throw Error(Text::tr("What %1 gives is not an access token.").arg(source));
    return match.captured(1).toLatin1();
}

} // namespace

bool isMicrosoftKusto(const QUrl& origin) {
    static const QRegularExpression host(
        R"(\A([a-z0-9-]+\.)+(kusto\.(fabric|data)\.microsoft\.com|kusto(mfa)?\.(windows\.net|usgovcloudapi\.net|chinacloudapi\.cn)|kusto\.azuresynapse\.net)\z)");
    return origin.scheme() == "https" && origin.port(kHttpsPort) == kHttpsPort &&
           host.match(origin.host(QUrl::FullyEncoded)).hasMatch();
}

void checkTenant(const QString& tenant) {
    static const QRegularExpression kShape(R"(\A([a-z0-9][a-z0-9.-]*)?\z)", QRegularExpression::CaseInsensitiveOption);
    if (!kShape.match(tenant).hasMatch())
        throw Error(Text::tr("Name the tenant by its id, or by a domain such as contoso.onmicrosoft.com."));
}

QString SignIn::loginCommand() const {
    return "az login --allow-no-subscriptions --tenant " + (tenant_.isEmpty() ? QString("TENANT_ID") : tenant_);
}

QByteArray SignIn::runAzureCli(QStringList arguments, Milliseconds longestWait, const std::stop_token& stop) const {
    const QString program = QStandardPaths::findExecutable("az");
    if (program.isEmpty())
        throw Error(Text::tr("There is no way to sign in. Install the Azure CLI, run \"%1\" and start Headroom again. "
                             "Or put an access token in %2.")
                        .arg(loginCommand(), variable_));
    if (!tenant_.isEmpty())
        arguments << "--tenant" << tenant_;
    QProcess az;
    az.setStandardInputFile(QProcess::nullDevice());
    startScript(az, program, arguments);
    const auto end = qScopeGuard([&] {
        endScript(az);
        az.waitForFinished(kWaitAfterKillMs);
    });
    const QDeadlineTimer deadline(longestWait);
    while (az.state() != QProcess::NotRunning && !deadline.hasExpired()) {
        throwIfStopped(stop);
        az.waitForFinished(kStopCheckMs);
    }
    if (az.state() != QProcess::NotRunning || az.error() == QProcess::FailedToStart ||
        az.exitStatus() != QProcess::NormalExit || az.exitCode() != 0)
        throw Error(Text::tr("The Azure CLI gave no token. Run \"%1\", then try again. %2")
                        .arg(loginCommand(),
                             QString::fromLocal8Bit(az.readAllStandardError()).simplified().left(kLongestAzureCliQuote))
                        .trimmed());
    return az.readAllStandardOutput();
}

SignIn::SignIn(QString resource, const char* variable, QString tenant)
    : resource_(std::move(resource)), variable_(variable), tenant_(std::move(tenant)),
      usesAzureCli_(qEnvironmentVariableIsEmpty(variable)) {
    checkTenant(tenant_);
    if (!usesAzureCli_)
        token_ = checkedToken(qgetenv(variable), variable);
}

SignIn SignIn::forEventhouse(const QUrl& origin, const QString& tenant) {
    SignIn signIn(origin.toString(), "HEADROOM_TOKEN", tenant);
    if (signIn.usesAzureCli() && !isMicrosoftKusto(origin))
        throw Error(Text::tr("%1 is not one of Microsoft's Kusto domains, so it gets no token from the Azure CLI. "
                             "Check the query URI, or put a token for it in HEADROOM_TOKEN.")
                        .arg(origin.authority()));
    return signIn;
}

SignIn SignIn::forPowerBi(const QString& tenant) {
    return {"https://analysis.windows.net/powerbi/api", "HEADROOM_POWERBI_TOKEN", tenant};
}

const QByteArray& SignIn::token(const std::stop_token& stop) {
    if (token_.isEmpty()) {
        const QStringList arguments{"account", "get-access-token", "--resource", resource_,
                                    "--query", "accessToken",      "--output",   "tsv"};
        token_ = checkedToken(runAzureCli(arguments, kLongestWaitForToken, stop), Text::tr("the Azure CLI"));
    }
    return token_;
}

bool SignIn::isSignedIn(const std::stop_token& stop) {
    try {
        token(stop);
        return true;
    } catch (const Error&) {
        throwIfStopped(stop);
        return false;
    }
}

void SignIn::logIn(const std::stop_token& stop) const {
    runAzureCli({"login", "--allow-no-subscriptions", "--output", "none"}, kLongestWaitForLogin, stop);
}

bool SignIn::renew() {
    if (usesAzureCli_)
        token_.clear();
    return usesAzureCli_;
}

} // namespace headroom
