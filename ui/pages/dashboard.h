#pragma once

#include "ui/pages/incidents_page.h"
#include "ui/pages/plan/plan_page.h"
#include "ui/pages/timeline_page.h"
#include "ui/widgets/capacity_list.h"

#include <QStackedWidget>

namespace headroom {

/// The sidebar beside the pages, and the tabs between those.
class Dashboard : public QSplitter {
    Q_OBJECT

public:
    enum PageIndex : std::uint8_t { Timeline, Consumers, Incidents, Patterns, Plan, Overview };

    explicit Dashboard(Session& session);

    static QStringList pageNames();
    void showPage(int page);
    int currentPage() const { return pages_->currentIndex(); }
    /// The key of the chart that stands for the current page.
    QString chartKey() const;
    /// The table with the keyboard, or else the first in view.
    TableView* currentTable() const;

    TimelinePage& timeline() const { return *timeline_; }
    IncidentsPage& incidents() const { return *incidents_; }
    PlanPage& plan() const { return *plan_; }
    CapacityList& capacityList() const { return *list_; }

private:
    CapacityList* list_;
    QTabBar* tabs_;
    QStackedWidget* pages_;
    TimelinePage* timeline_;
    IncidentsPage* incidents_;
    PlanPage* plan_;
};

} // namespace headroom
