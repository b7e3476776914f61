#pragma once

#include "core/simulation/scenario.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/editor/scenario_panel.h"
#include "ui/state/session.h"
#include "ui/state/store_reader.h"
#include "ui/state/view_state.h"
#include "ui/widgets/comparison_view.h"

#include <QComboBox>
#include <QShowEvent>

namespace headroom {

/// Edits a scenario with its charts following, compares it with another run, and opens, saves and keeps it.
class ScenarioEditor : public FormDialog {
    Q_OBJECT

public:
    ScenarioEditor(Session& session, QWidget* parent);

    /// Asks if there are edits that have not been saved. Closing the dialog keeps them for when it is opened again.
    bool mayDiscard();

signals:
    void keepChosen(const headroom::Scenario& scenario);

private:
    /// Nothing, a version of a scenario, or a kept run.
    using Rival = std::variant<std::monostate, Scenario, CapacityKey>;

    void showEvent(QShowEvent* event) override;
    void layOut();
    void load(const QJsonObject& json);
    void openFile();
    void saveFile();
    void keep();
    void listRivals();
    void chooseRival();
    void checkScenario();
    void redraw();

    Session& session_;
    ViewState view_;
    ScenarioPanel* panel_;
    QComboBox* rivals_;
    ComparisonView* comparison_;
    QPushButton* save_;
    QPushButton* keep_;
    /// As it was last opened or saved.
    QJsonObject saved_;
    /// Nothing while it has a fault.
    std::optional<Scenario> scenario_;
    Rival rival_;
    LatestRead read_;
};

} // namespace headroom
