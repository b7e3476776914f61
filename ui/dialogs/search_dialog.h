#pragma once

#include "ui/dialogs/form_dialog.h"
#include "ui/state/session.h"
#include "ui/widgets/table_view.h"

namespace headroom {

/// Finds any item, workspace, user, capacity or note as its name is typed.
class SearchDialog : public FormDialog {
    Q_OBJECT

public:
    SearchDialog(Session& session, QWidget* parent);

signals:
    void linkOpened(const headroom::Link& link);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void find();
    void showHits(Table table);
    void openCurrent();

    Session& session_;
    QLineEdit* text_;
    TableView* hits_;
    QLabel* note_;
    bool isSearching_ = false;
    /// Enter was pressed before the hits came.
    bool opensFirst_ = false;
    LatestRead read_;
};

} // namespace headroom
