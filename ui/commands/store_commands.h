#pragma once

#include "ui/state/session.h"
#include "ui/widgets/notices.h"

namespace headroom {

/// Looking after the store: opening another, backing up, renaming and removing.
class StoreCommands : public QObject {
    Q_OBJECT

public:
    StoreCommands(Session& session, Notices& notices, QWidget* window);

    /// Gets why the store could not be opened, or nothing.
    using OpenEnded = std::function<void(const QString& problem)>;

    /// In the background. A store of an older format is upgraded behind a dialog.
    void open(const QString& path, const OpenEnded& ended);
    void chooseStore();
    void createStore();
    void backUp();
    void listImports();
    void renameCapacity();
    void removeCapacity();
    /// The selected range, or else the visible one.
    void removeRange();

private:
    void upgradeAndOpen(const QString& path, const OpenEnded& ended);
    void finishOpening(const Opening& opening, const OpenEnded& ended);
    void switchTo(const QString& path);

    Session& session_;
    Notices& notices_;
    QWidget* window_;
};

} // namespace headroom
