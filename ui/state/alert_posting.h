#pragma once

#include "ui/state/session.h"

namespace headroom {

/// Posts the open store's alerts to its saved webhook, if it has one.
class AlertPosting : public QObject {
    Q_OBJECT

public:
    explicit AlertPosting(Session& session);

    /// `done` gets what to tell the admin, and whether that is bad news.
    void sendTest(const QString& url, QObject* receiver, const std::function<void(const QString&, bool)>& done);

signals:
    /// Once, until posting has worked again.
    void failed(const QString& sentence);

private:
    void post();

    Session& session_;
    bool isPosting_ = false;
    bool isFailing_ = false;
};

} // namespace headroom
