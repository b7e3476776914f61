#pragma once

#include "core/import/import_report.h"
#include "core/simulation/scenario.h"
#include "ui/state/session.h"
#include "ui/widgets/notice_bar.h"

namespace headroom {

/// Getting data in: files, scenarios and the demo.
class DataCommands : public QObject {
    Q_OBJECT

public:
    DataCommands(Session& session, NoticeBar& notices, QWidget* window);

    void chooseFilesToImport();
    void chooseFolderToImport();
    void importPaths(const QStringList& paths);
    void chooseScenario();
    void loadDemo();
    void explainGettingData() const;

private:
    void showResult(const ImportReport& report);
    void simulate(const std::function<std::vector<Scenario>()>& load);
    void showReport(const ImportReport& report) const;

    Session& session_;
    NoticeBar& notices_;
    QWidget* window_;
};

} // namespace headroom
