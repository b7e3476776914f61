#pragma once

#include "ui/dialogs/form_dialog.h"
#include "ui/state/task_runner.h"

namespace headroom {

/// Upgrades a store of an older format in the background, with progress and a way to cancel.
class UpgradeDialog : public FormDialog {
    Q_OBJECT

public:
    UpgradeDialog(const QString& storePath, QWidget* parent);

    /// Shows the dialog until the upgrade has ended, and throws if it failed or was cancelled. Keep the result while
    /// opening the store, or a read-only one is copied and upgraded again.
    std::shared_ptr<Store> upgrade();

    /// The dialog stays until the upgrade has stopped.
    void reject() override;

private:
    void fail(const QString& problem);

    QString storePath_;
    QString problem_;
    TaskRunner runner_;
};

} // namespace headroom
