#pragma once

#include "core/history/consumer.h"
#include "core/model/departments.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/state/session.h"
#include "ui/widgets/table_view.h"

#include <QComboBox>
#include <QLabel>

namespace headroom {

/// Gives the workspaces of all capacities their departments, by hand or from a table.
class DepartmentsDialog : public FormDialog {
    Q_OBJECT

public:
    DepartmentsDialog(Session& session, QWidget* parent);

private:
    void read();
    void showWorkspaces();
    void assign();
    void loadTable();
    void saveTable();

    Session& session_;
    TableView* table_;
    QComboBox* department_;
    QLabel* count_;
    std::vector<Consumer> workspaces_;
    /// Nothing until they have been read.
    std::optional<DepartmentMap> departments_;
    LatestRead read_;
};

} // namespace headroom
