#pragma once

#include "core/history/story.h"
#include "ui/charts/chart_view.h"
#include "ui/pages/page.h"
#include "ui/widgets/advice.h"
#include "ui/widgets/table_view.h"

#include <QPushButton>
#include <QTabBar>

namespace headroom {

/// What one item, workspace or user did in the visible range.
class StoryPage : public Page {
    Q_OBJECT

public:
    explicit StoryPage(Session& session);

    QString chartKey() const override { return "story"; }
    TableView* mainTable() const override { return table_; }

signals:
    void backWanted();

private:
    enum class Part : std::uint8_t { Items, Days, Operations, Users, Incidents, Runs };

    void refresh() override;
    void beginSubject(const Consumer& subject);
    void showPart();
    void readIncidents();

    QLabel* title_;
    QPushButton* workspace_;
    QPushButton* widen_;
    Advice* advice_;
    ChartView* chart_;
    QTabBar* parts_;
    TableView* table_;
    QLineEdit* filter_;
    std::optional<Consumer> subject_;
    std::shared_ptr<const Story> story_;
    ReadKey key_;
    LatestRead read_;
    LatestRead incidentsRead_;
};

} // namespace headroom
