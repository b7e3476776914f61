#pragma once

#include "core/history/incident_list.h"
#include "core/planning/outage.h"
#include "core/settings/settings.h"
#include "ui/pages/page.h"
#include "ui/widgets/advice.h"
#include "ui/widgets/table_view.h"

#include <QTabBar>

namespace headroom {

/// The home page: what is throttled now, the incidents since the last visit, and every capacity in a row.
class OverviewPage : public Page {
    Q_OBJECT

public:
    explicit OverviewPage(Session& session);

    TableView* mainTable() const override { return capacities_; }

private:
    struct Findings;
    struct Details;

    void refresh() override;
    void showFindings(Findings findings);
    void showLists();
    /// Expected ends and causes take longer, and come a few at a time.
    void readDetails();
    void takeDetails(const Details& details);
    IncidentList& shownIncidents();

    Advice* advice_;
    TableView* outageTable_;
    QWidget* outageCard_;
    QTabBar* which_;
    QLabel* incidentNote_;
    TableView* incidentTable_;
    TableView* capacities_;
    /// As it was when this visit began.
    settings::SeenUntil lastVisit_;
    Instant lastShown_;
    QString storePath_;
    bool isListChosen_ = false;
    std::vector<Outage> outages_;
    std::size_t workedOut_ = 0;
    IncidentList sinceLastVisit_;
    IncidentList inRange_;
    LatestRead read_;
    LatestRead detailsRead_;
};

} // namespace headroom
