#pragma once

#include "ui/commands/data_commands.h"
#include "ui/commands/export_commands.h"
#include "ui/commands/monitor_menu.h"
#include "ui/commands/store_commands.h"
#include "ui/commands/telling_commands.h"
#include "ui/pages/dashboard.h"
#include "ui/pages/start_page.h"

#include <QMainWindow>
#include <QStackedWidget>

namespace headroom {

/// Wires the session, the pages and the commands together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const QString& storePath);
    ~MainWindow() override;
    MainWindow(const MainWindow&) = delete;
    MainWindow& operator=(const MainWindow&) = delete;

    Session& session() { return session_; }
    Dashboard& dashboard() { return *dashboard_; }
    DataCommands& dataCommands() { return dataCommands_; }

signals:
    /// The first store has been opened, or has failed to.
    void started();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void finishStarting(const QString& problem);
    void layOut();
    void showStore();

    Session session_;
    Notices* notices_;
    DataCommands dataCommands_;
    StoreCommands storeCommands_;
    ExportCommands exportCommands_;
    TellingCommands tellingCommands_;
    StartPage* start_;
    Dashboard* dashboard_;
    QStackedWidget* pages_;
    MonitorMenu* monitor_;
};

} // namespace headroom
