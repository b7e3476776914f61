#pragma once

#include "core/history/health.h"
#include "ui/commands/metrics_app_commands.h"
#include "ui/state/alert_center.h"
#include "ui/state/alert_posting.h"
#include "ui/state/live_updater.h"
#include "ui/state/session.h"
#include "ui/widgets/notices.h"

#include <QMenu>
#include <QStatusBar>
#include <QSystemTrayIcon>
#include <QWidget>

namespace headroom {

/// Staying current: the Metrics app, the eventhouse, the watched folder, following the latest timepoint, and alerts.
class MonitorMenu : public QMenu {
    Q_OBJECT

public:
    MonitorMenu(Session& session, Notices& notices, QWidget* window);

    MetricsAppCommands& metricsApp() { return metricsApp_; }
    void editConnection();
    /// Puts what is followed, and the way to the alerts, at the end of a status bar.
    void addStatusTo(QStatusBar& bar);

signals:
    void newsCame(const headroom::ImportResult& result, bool asked);
    /// The view has been set to an alert's timepoint.
    void timelineWanted();

private:
    void watchFolder(const QString& folder);
    void listAlerts();
    void notify(const Alert& alert);
    void showAlert(const Alert& alert);

    Session& session_;
    Notices& notices_;
    LiveUpdater updater_;
    AlertCenter alerts_;
    AlertPosting posting_;
    MetricsAppCommands metricsApp_;
    /// Made for the first notification.
    QSystemTrayIcon* tray_ = nullptr;
    Alert notified_;
};

} // namespace headroom
