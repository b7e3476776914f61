#pragma once

#include "core/history/health.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/state/alert_center.h"
#include "ui/state/alert_posting.h"

#include <QFormLayout>

#include <QWidget>

namespace headroom {

/// Lists the alerts, and sets when they are raised.
class AlertsDialog : public FormDialog {
    Q_OBJECT

public:
    AlertsDialog(Session& session, AlertCenter& center, AlertPosting& posting, QWidget* parent);

signals:
    void alertChosen(const headroom::Alert& alert);

private:
    void addWebhookRows(QFormLayout& form, Session& session, AlertPosting& posting);

    /// Newest first.
    std::vector<Alert> shown_;
};

} // namespace headroom
