#include "ui/dialogs/upgrade_dialog.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/task_progress_bar.h"

#include <QDir>
#include <QFileInfo>
#include <QLabel>

namespace headroom {
namespace {

constexpr int kUpgradeTextWidth = 460;

} // namespace

UpgradeDialog::UpgradeDialog(const QString& storePath, QWidget* parent)
    : FormDialog(tr("Upgrading the store"), QDialogButtonBox::Cancel, parent), storePath_(storePath) {
    QLabel* reason = plainLabel(tr("%1 was written by an earlier Headroom, and has to be upgraded. If you cancel, it "
                                   "stays as it was.")
                                    .arg(QFileInfo(storePath).fileName()),
                                "", true);
    reason->setMinimumWidth(kUpgradeTextWidth);
    QLabel* doing = plainLabel({}, "muted");
    body().addWidget(reason);
    body().addWidget(new TaskProgressBar(runner_));
    body().addWidget(doing);

    connect(&runner_, &TaskRunner::progressed, doing, &QLabel::setText);
    connect(&runner_, &TaskRunner::failed, this, &UpgradeDialog::fail);
    connect(&runner_, &TaskRunner::cancelled, this, [this] {
        fail(tr("The upgrade of %1 was cancelled, and the store is as it was. Open it again to upgrade it.")
                 .arg(QDir::toNativeSeparators(storePath_)));
    });
}

std::shared_ptr<Store> UpgradeDialog::upgrade() {
    std::shared_ptr<Store> upgraded;
    // The runner upgrades the store by opening it for the task.
    runner_.start(storePath_, windowTitle(), [this, &upgraded](const Task& task) {
        return [this, &upgraded, store = std::make_shared<Store>(task.store.path())] {
            upgraded = store;
            accept();
        };
    });
    exec();
    if (!upgraded)
        throw Error(problem_.isEmpty() ? messageOf(Cancelled()) : problem_);
    return upgraded;
}

void UpgradeDialog::reject() {
    runner_.cancel();
}

void UpgradeDialog::fail(const QString& problem) {
    problem_ = problem;
    FormDialog::reject();
}

} // namespace headroom
