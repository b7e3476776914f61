#pragma once

#include "core/import/import_result.h"
#include "core/simulation/scenario.h"
#include "ui/editor/scenario_editor.h"
#include "ui/state/session.h"
#include "ui/widgets/notices.h"

namespace headroom {

/// Getting data in: files, scenarios and the demo.
class DataCommands : public QObject {
    Q_OBJECT

public:
    DataCommands(Session& session, Notices& notices, QWidget* window);

    void chooseFilesToImport();
    void chooseFolderToImport();
    void importPaths(const QStringList& paths);
    /// Tells how a sync or a watched folder went. Unless the admin `asked` for it, the view stays as it is.
    void showNews(const ImportResult& result, bool asked);
    void editScenario();
    /// Asks if a scenario has edits that have not been saved.
    bool mayQuit() { return editor_ == nullptr || editor_->mayDiscard(); }
    void chooseScenario();
    void loadDemo();
    void explainGettingData() const;

private:
    void showResult(const ImportResult& result);
    void simulate(const std::function<std::vector<Scenario>()>& load);
    void showDetails(const ImportResult& result) const;

    Session& session_;
    Notices& notices_;
    QWidget* window_;
    ScenarioEditor* editor_ = nullptr;
};

} // namespace headroom
