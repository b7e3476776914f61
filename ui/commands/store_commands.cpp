#include "ui/commands/store_commands.h"

#include "core/storage/store_file.h"
#include "ui/dialogs/confirmed_edit.h"
#include "ui/dialogs/file_choosers.h"
#include "ui/dialogs/imports_dialog.h"
#include "ui/dialogs/upgrade_dialog.h"
#include "ui/state/saved_view.h"
#include "ui/widgets/controls.h"

#include <QDir>
#include <QInputDialog>

namespace headroom {

StoreCommands::StoreCommands(Session& session, Notices& notices, QWidget* window)
    : session_(session), notices_(notices), window_(window) {}

void StoreCommands::open(const QString& path, const OpenEnded& ended) {
    savePlace(session_);
    session_.open(path, IfOlder::Decline, [this, path, ended](const Opening& opening) {
        if (opening.outcome == Opening::Outcome::NeedsUpgrade)
            upgradeAndOpen(path, ended);
        else
            finishOpening(opening, ended);
    });
}

void StoreCommands::upgradeAndOpen(const QString& path, const OpenEnded& ended) {
    try {
        const std::shared_ptr<Store> upgraded = UpgradeDialog(path, window_).upgrade();
        // A read-only store's upgraded copy lasts only while some connection to it does.
        session_.open(path, IfOlder::Upgrade,
                      [this, upgraded, ended](const Opening& opening) { finishOpening(opening, ended); });
    } catch (const std::exception& error) {
        ended(explain(error));
    }
}

void StoreCommands::finishOpening(const Opening& opening, const OpenEnded& ended) {
    if (opening.outcome == Opening::Outcome::Opened) {
        restorePlace(session_);
        notices_.clear();
    }
    ended(opening.problem);
}

void StoreCommands::switchTo(const QString& path) {
    if (path.isEmpty())
        return;
    open(path, [this](const QString& problem) {
        if (!problem.isEmpty())
            showProblem(window_, problem);
    });
}

void StoreCommands::chooseStore() {
    switchTo(chooseFile(window_, tr("Open a store"), tr("Stores (*.db);;All files (*)")));
}

void StoreCommands::createStore() {
    switchTo(chooseTarget(window_, tr("Start a new store"), "headroom", {tr("Stores (*.db)")}, false));
}

void StoreCommands::backUp() {
    const QString name = "headroom backup " + QDate::currentDate().toString(Qt::ISODate);
    const QString path = chooseTarget(window_, tr("Back up the store"), name, {tr("Stores (*.db)")}, false);
    if (path.isEmpty())
        return;
    session_.startTask(tr("Backing up"), [this, path](const Task& task) {
        backUpStore(task.store.path(), path, task.stop);
        return [this, path] { notices_.announce(tr("Backed up to %1.").arg(QDir::toNativeSeparators(path))); };
    });
}

void StoreCommands::listImports() {
    (new ImportsDialog(session_, window_))->openAndForget();
}

void StoreCommands::renameCapacity() {
    const auto capacity = session_.view().capacity();
    if (!capacity)
        return;
    bool accepted = false;
    const QString name =
        QInputDialog::getText(window_, tr("Rename the capacity"), tr("Name (leave empty for the recorded one):"),
                              QLineEdit::Normal, capacity->name, &accepted);
    if (accepted)
        session_.startEdit(renameEdit(*capacity, name));
}

void StoreCommands::removeCapacity() {
    if (const auto capacity = session_.view().capacity())
        startIfConfirmed(session_, removeCapacityEdit(*capacity), window_);
}

void StoreCommands::removeRange() {
    const ViewState& view = session_.view();
    const TimeRange range = view.selection().empty() ? view.range() : view.selection();
    if (const auto capacity = view.capacity())
        startIfConfirmed(session_, removeRangeEdit(*capacity, range, view.look().zone), window_);
}

} // namespace headroom
