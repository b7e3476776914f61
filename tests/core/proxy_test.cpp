#include "core/live/network_access.h"
#include "core/live/sync.h"
#include "core/notify/webhook.h"
#include "tests/support/fixture.h"
#include "tests/support/mock_webhook.h"

#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>

using namespace headroom;
using namespace headroom::test;

namespace {

/// A proxy on this computer that wants a password, takes none, and passes nothing on.
class ClosedProxy : public QTcpServer {
public:
    ClosedProxy() {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this] {
            QTcpSocket* socket = nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] { refuse(*socket); });
        });
    }

    QByteArray address(const QByteArray& account = {}) const {
        return "http://" + account + "127.0.0.1:" + QByteArray::number(serverPort());
    }

    QByteArray heard;

private:
    void refuse(QTcpSocket& socket) {
        heard += socket.readAll();
        if (heard.endsWith("\r\n\r\n"))
            socket.write("HTTP/1.1 407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm=\"office\"\r\n"
                         "Content-Length: 0\r\n\r\n");
    }
};

/// The test's own thread has to serve the proxy meanwhile, which a post's event loop does.
QString failureOfPost(const QString& url) {
    try {
        Webhook(url, {.firstWait = 1ms}).post({});
        return {};
    } catch (const PostFailure& failure) {
        return messageOf(failure);
    }
}

} // namespace

class ProxyTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { qunsetenv(kProxyVariable); }

    void theSystemsProxyIsUsedByDefault() {
        QVERIFY(QNetworkProxyFactory::usesSystemConfiguration());
        QCOMPARE(networkAccessTo(QUrl("https://example.invalid"), 1s)->proxy().type(), QNetworkProxy::DefaultProxy);
    }

    void aSystemProxyThatWantsAPasswordLeadsToTheVariable() {
        ClosedProxy proxy;
        QNetworkProxy::setApplicationProxy({QNetworkProxy::HttpProxy, "127.0.0.1", proxy.serverPort()});
        const QString said = failureOfPost("https://example.invalid/hook");
        QNetworkProxyFactory::setUseSystemConfiguration(true);
        VERIFY_HAS(said, "Set the environment variable HEADROOM_PROXY");
        QCOMPARE(proxy.heard.count("CONNECT"), 1);
    }

    void aSyncSaysAtOnceThatTheProxyWantsAPassword() {
        ClosedProxy proxy;
        qputenv(kProxyVariable, proxy.address());
        qputenv("HEADROOM_TOKEN", "secret-token");
        Fixture fixture;
        const Connection connection{.cluster = "https://example.invalid", .database = "db", .tables = {"Events"}};
        const ImportResult result = syncEventhouse(fixture.store, {.connection = connection});
        VERIFY_HAS(result.files.at(0).message, "Your proxy wants a user name and a password");
        QCOMPARE(proxy.heard.count("CONNECT example.invalid:443"), 1);
        QVERIFY(!proxy.heard.contains("secret-token"));
    }

    void thePasswordGoesToTheProxyAndIntoNoMessage() {
        ClosedProxy proxy;
        qputenv(kProxyVariable, proxy.address("CORP%5Cann:p%40ss@"));
        const QString said = failureOfPost("https://example.invalid/hook");
        VERIFY_HAS(said, "did not get the right ones");
        QVERIFY(!said.contains("p%40ss") && !said.contains("p@ss"));
        QCOMPARE(proxy.heard.count("Basic " + QByteArray(R"(CORP\ann:p@ss)").toBase64()), 1);
    }

    void aServerOnThisComputerIsReachedDirectly() {
        ClosedProxy proxy;
        const MockWebhook hook;
        qputenv(kProxyVariable, proxy.address());
        QCOMPARE(failureOfPost(hook.url()), "");
        QCOMPARE(proxy.heard, "");
    }

    void anAddressThatIsNoProxyIsRefused() {
        for (const char* address : {"proxy:8080", "http://proxy", "socks5://proxy:1080"}) {
            qputenv(kProxyVariable, address);
            QVERIFY_THROWS_EXCEPTION(Error, networkAccessTo(QUrl("https://example.invalid"), 1s));
        }
    }
};

QTEST_GUILESS_MAIN(ProxyTest)
#include "proxy_test.moc"
