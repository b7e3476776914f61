#pragma once

#include "core/history/incident_analysis.h"
#include "ui/pages/page.h"
#include "ui/widgets/linked_chart.h"
#include "ui/widgets/table_view.h"

#include <QLabel>
#include <QPushButton>

namespace headroom {

/// Every throttling episode of the history, with the causes and victims of one, and the system events.
class IncidentsPage : public Page {
    Q_OBJECT

public:
    explicit IncidentsPage(Session& session);

    QString chartKey() const override { return "throttling"; }

    /// Frames the incident after or before the selection, or else the first or last in view. It works while hidden too.
    void jump(int direction);

private:
    void refresh() override;
    void showIncidents(std::vector<IncidentFacts> incidents);
    void frame(const Incident& incident);
    void explainChosen();

    TableView* list_;
    LinkedChart* chart_;
    QLabel* explanation_;
    TableView* causes_;
    TableView* victims_;
    TableView* events_;
    QPushButton* report_;
    std::vector<IncidentFacts> incidents_;
    std::optional<Incident> chosen_;
    ReadKey listKey_;
    ReadKey eventsKey_;
    LatestRead listRead_;
    LatestRead causesRead_;
    LatestRead eventsRead_;
    LatestRead jumpRead_;
};

} // namespace headroom
