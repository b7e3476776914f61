#pragma once

#include "ui/commands/data_commands.h"
#include "ui/commands/export_commands.h"
#include "ui/commands/monitor_menu.h"
#include "ui/commands/store_commands.h"
#include "ui/commands/telling_commands.h"
#include "ui/pages/dashboard.h"

#include <QMainWindow>
#include <QMenuBar>

namespace headroom {

/// Gives each command its place in the menus and the tool bar, and its keys.
class MainMenu : public QMenuBar {
    Q_OBJECT

public:
    struct Parts {
        Session& session;
        Dashboard& dashboard;
        Notices& notices;
        DataCommands& data;
        StoreCommands& store;
        ExportCommands& exports;
        TellingCommands& telling;
        MonitorMenu& monitor;
    };

    MainMenu(const Parts& parts, QMainWindow& owner);

private:
    /// Returns the command that imports files.
    QAction* makeFileMenu(QMenu* exportMenu);
    QMenu* makeExportMenu();
    void makeGoMenu();
    void makeNotesMenu();
    void makeCostsMenu();
    void find();
    void makeHelpMenu();
    void enableWhen(QAction* action, const std::function<bool()>& condition);

    Parts parts_;
    QAction* find_ = nullptr;
};

} // namespace headroom
