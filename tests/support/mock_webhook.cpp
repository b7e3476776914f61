#include "tests/support/mock_webhook.h"

#include "tests/support/loopback_server.h"

#include <QJsonDocument>
#include <QJsonValue>
#include <QStringList>

#include <mutex>
#include <thread>

namespace headroom::test {

struct MockWebhook::Server {
    std::mutex mutex;
    QByteArrayList bodies;
    int refusals = 0;
    int refusalStatus = 0;
    std::chrono::milliseconds delay{};
    int port = 0;
    LoopbackServer loopback;
};

MockWebhook::MockWebhook() : server_(std::make_unique<Server>()) {
    server_->loopback.http.Post("/hook", [this](const httplib::Request& request, httplib::Response& response) {
        const std::scoped_lock lock(server_->mutex);
        if (server_->refusals > 0) {
            --server_->refusals;
            response.set_header("Location", "/hook");
            answer(response, server_->refusalStatus, QByteArray("refused ") + kSecret);
            return;
        }
        server_->bodies << QByteArray::fromStdString(request.body);
        std::this_thread::sleep_for(server_->delay);
        answer(response, 202, {});
    });
    server_->port = server_->loopback.start();
}

MockWebhook::~MockWebhook() = default;

QString MockWebhook::url() const {
    return QString("http://127.0.0.1:%1/hook?%2").arg(server_->port).arg(kSecret);
}

void MockWebhook::refuseNext(int posts, int status) {
    const std::scoped_lock lock(server_->mutex);
    server_->refusals = posts;
    server_->refusalStatus = status;
}

void MockWebhook::answerAfter(std::chrono::milliseconds delay) {
    const std::scoped_lock lock(server_->mutex);
    server_->delay = delay;
}

QByteArrayList MockWebhook::bodies() const {
    const std::scoped_lock lock(server_->mutex);
    return server_->bodies;
}

QStringList MockWebhook::titles() const {
    QStringList titles;
    for (const QByteArray& body : bodies())
        titles
            << QJsonDocument::fromJson(body)["attachments"][0]["content"]["body"][0]["inlines"][0]["text"].toString();
    return titles;
}

} // namespace headroom::test
