#pragma once

#include "core/planning/cheapest/load_move.h"
#include "ui/charts/chart_view.h"
#include "ui/pages/money_page.h"
#include "ui/widgets/table_view.h"

#include <QComboBox>

namespace headroom {

/// What merging this capacity into another, or moving one of its workspaces there, does to both.
class MovePage : public MoneyPage {
    Q_OBJECT

public:
    explicit MovePage(Session& session);

    QString chartKey() const override { return "move"; }

private:
    void refresh() override;
    void clearFindings() override;
    void draw();
    void listTargets();
    void listWorkspaces(std::vector<Consumer> workspaces);
    void applyControls();

    QComboBox* what_;
    QComboBox* target_;
    TableView* table_;
    ChartView* chart_;
    std::vector<Consumer> workspaces_;
    PlanChoices asked_;
    std::shared_ptr<const MoveOutcome> outcome_;
    LatestRead workspacesRead_;
};

} // namespace headroom
