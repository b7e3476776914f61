#pragma once

#include "core/planning/cheapest/plan_advice.h"
#include "ui/charts/chart_view.h"
#include "ui/pages/money_page.h"
#include "ui/widgets/point_list.h"
#include "ui/widgets/table_view.h"
#include <QScrollArea>

namespace headroom {

/// The cheapest ways to carry the load, with the replay and the steps of the chosen one.
class CheapestPage : public MoneyPage {
    Q_OBJECT

public:
    explicit CheapestPage(Session& session);

    QString chartKey() const override { return "plan"; }

private:
    void refresh() override;
    void clearFindings() override;
    void showPlans(std::shared_ptr<const PlanAdvice> found);
    void showChosenPlan();
    void resizeEvent(QResizeEvent* event) override;
    void fitPlansCard();

    QWidget* plansCard_ = nullptr;
    QScrollArea* conclusion_ = nullptr;
    TableView* table_;
    QLabel* stepsHeading_;
    PointList* steps_;
    ChartView* chart_;
    /// It has the load, so that other terms need not read it again.
    std::shared_ptr<const PlanAdvice> found_;
    SizingTerms askedTerms_;
    LatestRead replayRead_;
};

} // namespace headroom
