#include "ui/commands/data_commands.h"

#include "core/import/importer.h"
#include "core/import/run_importer.h"
#include "core/model/format.h"
#include "ui/dialogs/file_choosers.h"
#include "ui/dialogs/help_dialog.h"
#include "ui/dialogs/import_result_dialog.h"
#include "ui/dialogs/question_dialog.h"

#include <QDir>

namespace headroom {

DataCommands::DataCommands(Session& session, Notices& notices, QWidget* window)
    : session_(session), notices_(notices), window_(window) {}

void DataCommands::chooseFilesToImport() {
    importPaths(chooseFiles(window_, tr("Import files"), tr("All files (*)")));
}

void DataCommands::chooseFolderToImport() {
    if (const QString folder = chooseFolder(window_, tr("Import a folder")); !folder.isEmpty())
        importPaths({folder});
}

void DataCommands::importPaths(const QStringList& paths) {
    if (paths.isEmpty())
        return;
    session_.startTask(tr("Importing"), [this, paths](const Task& task) {
        struct Reply {
            int button = 0;
            ImportOptions answers;
            bool forAll = false;
        };
        std::optional<ImportOptions> standing;
        const auto ask = [&](const Inquiry& inquiry) -> std::optional<ImportOptions> {
            if (standing && !inquiry.questions(*standing).any())
                return standing;
            const bool several = paths.size() > 1 ||
                                 inquiry.fileName.startsWith(QDir::toNativeSeparators(paths.front()) + '/') ||
                                 QFileInfo(paths.front()).isDir();
            const Reply reply = session_.tasks().askOnGuiThread(task, [this, inquiry, several] {
                QuestionDialog dialog(inquiry, several, window_);
                return Reply{.button = dialog.exec(), .answers = dialog.answers(), .forAll = dialog.appliesToAll()};
            });
            if (reply.button == QuestionDialog::kCancelImport || (reply.button == QDialog::Rejected && !several))
                throw Cancelled();
            if (reply.button == QDialog::Rejected)
                return std::nullopt;
            if (reply.forAll)
                standing = reply.answers;
            return reply.answers;
        };
        const ImportRequest request{.paths = paths, .stop = task.stop, .progress = task.progress, .ask = ask};
        return [this, result = importFiles(task.store, request)] { showResult(result); };
    });
}

void DataCommands::showResult(const ImportResult& result) {
    const FileResult total = result.total();
    ViewState& view = session_.view();
    if (total.capacityIds.size() == 1)
        session_.showCapacity(total.capacityIds.front());
    else if (!total.capacityIds.isEmpty())
        session_.showAllCapacities();
    if (view.capacity() && total.span.overlaps(view.span()))
        view.setRange(total.span.within(view.span()));
    const auto& shown = view.capacity();
    const bool nameless = shown && shown->name == shown->id && total.capacityIds.contains(shown->id);
    notices_.announce(
        importSentence(result) +
            (nameless ? ' ' + tr("The file gives no capacity name: choose File > Rename.") : QString()),
        [this, result] { showDetails(result); }, result.has(FileResult::Outcome::Failed) || total.rejected > 0);
    const bool hasNews = std::ranges::any_of(result.files, [](const FileResult& file) {
        return file.outcome == FileResult::Outcome::Failed || file.rejected > 0 || file.counts.conflicts > 0 ||
               (file.outcome == FileResult::Outcome::Imported && !file.message.isEmpty());
    });
    if (hasNews)
        showDetails(result);
}

void DataCommands::showNews(const ImportResult& result, bool asked) {
    const auto failed = std::ranges::find(result.files, FileResult::Outcome::Failed, &FileResult::outcome);
    const FileResult total = result.total();
    if (asked)
        session_.showOneOf(total.capacityIds);
    const bool hasFailed = failed != result.files.end();
    notices_.announce(
        hasFailed ? tr("%1: %2").arg(QFileInfo(failed->name).fileName(), failed->message) : importSentence(result),
        [this, result] { showDetails(result); }, hasFailed || total.rejected > 0);
}

void DataCommands::showDetails(const ImportResult& result) const {
    auto* dialog = new ImportResultDialog(result, ImportResultDialog::Of::Files, window_);
    connect(dialog, &ImportResultDialog::helpChosen, this, &DataCommands::explainGettingData);
    dialog->openAndForget();
}

void DataCommands::editScenario() {
    if (editor_ == nullptr) {
        editor_ = new ScenarioEditor(session_, window_);
        connect(editor_, &ScenarioEditor::keepChosen, this,
                [this](const Scenario& scenario) { simulate([=] { return std::vector{scenario}; }); });
    }
    editor_->open();
}

void DataCommands::chooseScenario() {
    const QString path = chooseFile(window_, tr("Run a scenario"), tr("Scenarios (*.json)"));
    if (!path.isEmpty())
        simulate([path] { return std::vector{loadScenario(path)}; });
}

void DataCommands::loadDemo() {
    simulate(demoScenarios);
}

void DataCommands::simulate(const std::function<std::vector<Scenario>()>& load) {
    session_.startTask(tr("Simulating"), [this, load](const Task& task) {
        const std::vector<Scenario> scenarios = load();
        const std::vector<RunCounts> runs =
            storeRuns(task.store, scenarios, {.stop = task.stop, .progress = task.progress});
        return [this, id = qstr(simulatedCapacity(scenarios.front()).id), runs] {
            session_.showCapacity(id);
            session_.view().setRange(session_.view().span());
            if (runs.size() > 1)
                return;
            const RunCounts& run = runs.front();
            notices_.announce(tr("Simulated. Timepoints: %1. Operations: %2, of which %3 delayed and %4 rejected.")
                                  .arg(format::count(run.windows), format::count(run.operations),
                                       format::count(run.delayed), format::count(run.rejected)));
        };
    });
}

void DataCommands::explainGettingData() const {
    (new HelpDialog("getting-data.md", window_))->openAndForget();
}

} // namespace headroom
