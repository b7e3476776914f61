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
    /// Overview and JointPlan are of all capacities, Bill is of whichever are in view, and the others are of one.
    enum PageIndex : std::uint8_t {
        Timeline,
        Consumers,
        Incidents,
        Patterns,
        Plan,
        Overview,
        Compare,
        Bill,
        JointPlan,
        Story
    };

    explicit Dashboard(Session& session);

    /// Of those that can be chosen, by their index.
    static QStringList pageNames();
    /// While all capacities are in view, Plan and Bill stay with those.
    void showPage(int page);
    void follow(const Link& link);
    /// Gives the keyboard to what the current page is mostly worked with.
    void focusPage();
    int currentPage() const { return current_; }
    /// The page of the current tab, among those of one capacity.
    int tabbedPage() const;
    /// The key of the chart that stands for the current page.
    QString chartKey() const;
    /// The table with the keyboard, or else the page's main one, or else the first in view.
    TableView* currentTable() const;

    TimelinePage& timeline() const { return *timeline_; }
    IncidentsPage& incidents() { return static_cast<IncidentsPage&>(pageAt(Incidents)); }
    PlanPage& plan() { return static_cast<PlanPage&>(pageAt(Plan)); }
    CapacityList& capacityList() const { return *list_; }

signals:
    void exportWanted(const headroom::TableView& table);
    void reportWanted();
    void handOverWanted();
    void workbookWanted();
    void statusWanted();
    /// Of a chart on the capacity's own time axis.
    void chartMenuWanted(const headroom::ChartView::MenuRequest& request);

private:
    /// Where a story was opened from.
    struct Place {
        int page = Timeline;
        QString capacityId;
        std::optional<Consumer> subject;
    };

    /// A page is made when it is first needed: styling them all would double the time to start.
    QWidget& pageAt(int page);
    Page* makePage(int page);
    void adopt(int page, QWidget* widget);
    void raisePage(int page);
    void followView();
    void showTabs();
    void showStory(const Link& link);
    void leaveStory();

    Session& session_;
    QString capacityId_;
    CapacityList* list_;
    QTabBar* tabs_;
    QTabBar* tabsOfAll_;
    QStackedWidget* pages_;
    TimelinePage* timeline_;
    std::array<QWidget*, Story + 1> made_{};
    int current_ = Timeline;
    std::vector<Place> beforeStory_;
};

} // namespace headroom
