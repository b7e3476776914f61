#pragma once

#include "ui/state/session.h"
#include "ui/widgets/notice_bar.h"

namespace headroom {

/// Looking after the store: opening another, backing up, renaming and removing.
class StoreCommands : public QObject {
    Q_OBJECT

public:
    StoreCommands(Session& session, NoticeBar& notices, QWidget* window);

    /// Returns why the store could not be opened, or nothing. One of an older format is upgraded behind a dialog.
    QString open(const QString& path);
    void chooseStore();
    void createStore();
    void backUp();
    void listImports();
    void renameCapacity();
    void removeCapacity();
    /// The selected range, or else the visible one.
    void removeRange();

private:
    void switchTo(const QString& path);

    Session& session_;
    NoticeBar& notices_;
    QWidget* window_;
};

} // namespace headroom
