#include "ui/commands/metrics_app_commands.h"

#include "core/live/metrics_app/retention.h"
#include "core/output/safe_file.h"
#include "core/results/import_results.h"
#include "ui/dialogs/file_choosers.h"
#include "ui/dialogs/import_result_dialog.h"
#include "ui/dialogs/metrics_app_dialog.h"
#include "ui/widgets/controls.h"

#include <QDir>

namespace headroom {

namespace {

const QString kRetentionTopic = "retention";
constexpr auto kRetentionCheckInterval = 6h;

} // namespace

MetricsAppCommands::MetricsAppCommands(Session& session, LiveUpdater& updater, Notices& notices, QWidget* window)
    : session_(session), updater_(updater), notices_(notices), window_(window),
      fetch_(tr("Fetch the timepoint's &operations")), saveDiagnostic_(tr("Save a &diagnostic of the sync...")),
      retentionRead_(session.alertReader()) {
    fetch_.setShortcut(tr("Shift+F5"));
    fetch_.setEnabled(false);
    saveDiagnostic_.setEnabled(false);
    connect(&fetch_, &QAction::triggered, this,
            [this] { updater_.fetchOperationsAt(session_.view().capacity()->id, session_.view().selection().start); });
    connect(&saveDiagnostic_, &QAction::triggered, this, [this] { saveDiagnostic(lastDiagnostic_, window_); });

    const auto enableFetch = [this] { fetch_.setEnabled(canFetchSelection()); };
    connect(&session.view(), &ViewState::selectionChanged, this, enableFetch);
    connect(&updater, &LiveUpdater::statusChanged, this, enableFetch);
    connect(&updater, &LiveUpdater::appNewsCame, this, &MetricsAppCommands::showNews);
    connect(&updater, &LiveUpdater::appSyncAsked, this, [this] {
        notices_.announce(tr("Syncing from the Metrics app, the newest day first. You can look around meanwhile."));
    });
    connect(&session, &Session::opened, this, [this] {
        retentionTimer_.start(kRetentionCheckInterval);
        // With a timer a sync has just begun, which warns if it fails.
        if (!updater_.sources().metricsApp || updater_.sources().syncAppEvery == 0min)
            checkRetention();
    });
    connect(&retentionTimer_, &QTimer::timeout, this, &MetricsAppCommands::checkRetention);
}

void MetricsAppCommands::editConnection() {
    auto* dialog = new MetricsAppDialog(updater_.sources(), window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        updater_.setSources(dialog->sources());
        updater_.syncAppNow(dialog->pullsAgain());
    });
    dialog->openAndForget();
}

bool MetricsAppCommands::canFetchSelection() {
    const auto& capacity = session_.view().capacity();
    const TimeRange selection = session_.view().selection();
    const bool isKept = selection.length() == kOneTimepoint && keptByApp(currentInstant()).contains(selection.start);
    return updater_.sources().metricsApp && capacity && isGuid(capacity->id) && !capacity->simulated && isKept;
}

void MetricsAppCommands::showNews(const AppSyncResult& result, bool asked) {
    const FileResult total = result.imported.total();
    if (asked)
        session_.showOneOf(total.capacityIds);
    lastDiagnostic_ = result.diagnostic;
    saveDiagnostic_.setEnabled(true);
    const bool isBadNews = result.imported.has(FileResult::Outcome::Failed) || total.rejected > 0;
    notices_.dismiss(kRetentionTopic);
    notices_.announce(syncNotice(result.imported), [this, result] { showDetails(result); }, isBadNews);
}

void MetricsAppCommands::showDetails(const AppSyncResult& result) {
    auto* dialog = new ImportResultDialog(result.imported, ImportResultDialog::Of::Sync, window_);
    QPushButton* save = dialog->buttons().addButton(tr("Save a &diagnostic..."), QDialogButtonBox::ActionRole);
    save->setAutoDefault(false);
    connect(save, &QPushButton::clicked, this,
            [this, dialog, text = result.diagnostic] { saveDiagnostic(text, dialog); });
    connect(dialog, &ImportResultDialog::helpChosen, this, &MetricsAppCommands::helpWanted);
    dialog->openAndForget();
}

void MetricsAppCommands::saveDiagnostic(const QString& diagnostic, QWidget* parent) {
    const QString path = chooseTarget(parent, tr("Save a diagnostic"), "headroom-diagnostic", {tr("Text (*.txt)")});
    if (path.isEmpty())
        return;
    showingProblems(parent, [&] {
        session_.refuseToOverwriteStore(path);
        writeWholeFile(path, diagnostic.toUtf8());
        notices_.announce(tr("Saved %1. It holds no token, names or ids.").arg(QDir::toNativeSeparators(path)));
    });
}

void MetricsAppCommands::checkRetention() {
    retentionRead_.request(
        [](Reading& reading, const std::stop_token&) {
            return retentionRiskOf(AppMarks(reading.store()).syncedAt(), currentInstant());
        },
        [this](std::optional<RetentionRisk> risk) {
            const bool isSetUp = updater_.sources().metricsApp.has_value();
            // Without a connection, days that are lost already are no news: the admin may have left the app for good.
            if (!risk || (risk->hasLapsed() && !isSetUp))
                return;
            const auto sync = [this] {
                if (updater_.sources().metricsApp)
                    updater_.syncAppNow(/*again=*/false);
                else
                    editConnection();
            };
            notices_.add({.text = retentionText(*risk),
                          .weight = Notice::Weight::Problem,
                          .stays = true,
                          .action = sync,
                          .button = tr("Sync now"),
                          .topic = kRetentionTopic});
        });
}

} // namespace headroom
