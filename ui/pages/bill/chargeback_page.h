#pragma once

#include "ui/charts/picture.h"
#include "ui/pages/money_page.h"
#include "ui/widgets/table_view.h"

#include <QCheckBox>
#include <QTabBar>

namespace headroom {

/// The bill of the period by department, domain, workspace, item or user.
class ChargebackPage : public MoneyPage {
    Q_OBJECT

public:
    explicit ChargebackPage(Session& session);

    QString chartKey() const override { return kBillChartKey; }

private:
    void refresh() override;
    void clearFindings() override { table_->setTable({}, view().look().zone); }
    void applyControls();

    QTabBar* level_;
    QCheckBox* spread_;
    TableView* table_;
    ChargebackTerms asked_;
    /// Until then it goes by department, if there are any.
    bool hasChosenLevel_ = false;
};

} // namespace headroom
