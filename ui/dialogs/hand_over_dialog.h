#pragma once

#include "core/output/hand_over.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/state/session.h"

#include <QCheckBox>
#include <QComboBox>

namespace headroom {

/// Asks what a colleague is to get of the selected or visible range.
class HandOverDialog : public FormDialog {
    Q_OBJECT

public:
    HandOverDialog(Session& session, QWidget* parent);

    HandOver handOver() const;
    /// Whether the causes of its incidents are to be added as notes.
    bool withCauses() const { return causes_->isEnabled() && causes_->isChecked(); }

private:
    TimeRange range_;
    QComboBox* workspace_;
    QCheckBox* users_;
    QCheckBox* causes_;
    std::vector<Ranking::Entry> workspaces_;
    LatestRead read_;
};

} // namespace headroom
