#pragma once

#include "ui/state/live_updater.h"
#include "ui/widgets/notices.h"

#include <QAction>

namespace headroom {

/// What the admin can do with the Metrics app, and what the window says of it.
class MetricsAppCommands : public QObject {
    Q_OBJECT

public:
    MetricsAppCommands(Session& session, LiveUpdater& updater, Notices& notices, QWidget* window);

    void editConnection();
    /// Enabled while the selection is one timepoint that the app should have.
    QAction& fetchAction() { return fetch_; }
    /// Enabled once the window has told of a sync.
    QAction& diagnosticAction() { return saveDiagnostic_; }

signals:
    void helpWanted();

private:
    bool canFetchSelection();
    void showNews(const AppSyncResult& result, bool asked);
    void showDetails(const AppSyncResult& result);
    void saveDiagnostic(const QString& diagnostic, QWidget* parent);
    void checkRetention();

    Session& session_;
    LiveUpdater& updater_;
    Notices& notices_;
    QWidget* window_;
    QAction fetch_;
    QAction saveDiagnostic_;
    QString lastDiagnostic_;
    QTimer retentionTimer_;
    LatestRead retentionRead_;
};

} // namespace headroom
