#pragma once

#include "core/history/range_summary.h"
#include "ui/state/session.h"

#include <QLabel>
#include <QPushButton>
#include <QStatusBar>

namespace headroom {

/// What is in view on the left, with the way to the pause spikes; the progress of long work on the right.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(Session& session, QWidget* parent = nullptr);

    void showSummary(const RangeSummary& summary);

private:
    QWidget* makeProgress(TaskRunner& tasks);

    QLabel* counts_;
    QPushButton* toggleSpikes_;
};

} // namespace headroom
