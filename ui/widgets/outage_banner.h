#pragma once

#include "ui/state/session.h"

#include <QFrame>
#include <QLabel>

namespace headroom {

/// Stays above every page of a capacity while that is throttled.
class OutageBanner : public QFrame {
    Q_OBJECT

public:
    explicit OutageBanner(Session& session);

signals:
    void waysOutWanted();
    void statusWanted();

private:
    void refresh();

    Session& session_;
    QLabel* text_;
    QString expectedEnd_;
    QString capacityId_;
    ReadKey key_;
    LatestRead read_;
};

} // namespace headroom
