#pragma once

#include "ui/charts/chart_view.h"
#include "ui/state/session.h"
#include "ui/widgets/notices.h"

namespace headroom {

/// Notes, and the status for a chat.
class TellingCommands : public QObject {
    Q_OBJECT

public:
    TellingCommands(Session& session, Notices& notices, QWidget* window);

    /// On the selection, or else at the middle of the visible range.
    void addNote();
    void listNotes();
    void showChartMenu(const ChartView::MenuRequest& request);
    /// Of the capacity in view, or of all.
    void copyStatus();

signals:
    void linkOpened(const headroom::Link& link);

private:
    void addNoteOn(TimeRange time);

    Session& session_;
    Notices& notices_;
    QWidget* window_;
};

} // namespace headroom
