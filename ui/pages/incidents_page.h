#pragma once

#include "core/results/incident_results.h"
#include "ui/pages/page.h"
#include "ui/widgets/linked_chart.h"
#include "ui/widgets/point_list.h"
#include "ui/widgets/table_view.h"

#include <QLabel>
#include <QPushButton>

namespace headroom {

/// Every throttling episode of the history, with the causes of one and those it affected, and the system events.
class IncidentsPage : public Page {
    Q_OBJECT

public:
    explicit IncidentsPage(Session& session);

    QString chartKey() const override { return "throttling"; }

    /// Frames the incident after or before the selection, or else the first or last in view. It works while hidden too.
    void jump(int direction);

private:
    void refresh() override;
    void showIncidents(std::vector<PlacedIncident> incidents);
    void fillList();
    void markChosen();
    void frame(const Incident& incident);
    void explainChosen();
    void readCauseLabels();

    TableView* list_;
    LinkedChart* chart_;
    QLabel* explanation_;
    PointList* evidence_;
    TableView* causes_;
    TableView* affected_;
    TableView* events_;
    QPushButton* report_;
    QPushButton* handOver_;
    std::vector<PlacedIncident> incidents_;
    bool labelsAreStale_ = false;
    std::optional<Incident> chosen_;
    ReadKey listKey_;
    ReadKey eventsKey_;
    LatestRead listRead_;
    LatestRead causesRead_;
    LatestRead labelsRead_;
    LatestRead eventsRead_;
    LatestRead jumpRead_;
};

} // namespace headroom
