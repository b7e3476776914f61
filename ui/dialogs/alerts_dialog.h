#pragma once

#include "core/history/health.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/state/alert_center.h"

#include <QWidget>

namespace headroom {

/// Lists the alerts, and sets when they are raised.
class AlertsDialog : public FormDialog {
    Q_OBJECT

public:
    AlertsDialog(AlertCenter& center, const QTimeZone& zone, QWidget* parent);

signals:
    void alertChosen(const headroom::Alert& alert);

private:
    /// Newest first.
    std::vector<Alert> shown_;
};

} // namespace headroom
