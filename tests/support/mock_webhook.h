#pragma once

#include <QByteArrayList>
#include <QString>

#include <chrono>
#include <memory>

namespace headroom::test {

/// A webhook on this computer, which keeps what it takes.
class MockWebhook {
public:
    /// It is part of the URL.
    static constexpr const char* kSecret = "sig=s3cr3t";

    MockWebhook();
    ~MockWebhook();
    MockWebhook(const MockWebhook&) = delete;
    MockWebhook& operator=(const MockWebhook&) = delete;

    QString url() const;
    /// Answers the next posts with a status, and keeps none of them.
    void refuseNext(int posts, int status);
    /// Keeps each post from now on, but answers late.
    void answerAfter(std::chrono::milliseconds delay);
    QByteArrayList bodies() const;
    /// The first text of each card.
    QStringList titles() const;

private:
    struct Server;
    std::unique_ptr<Server> server_;
};

} // namespace headroom::test
