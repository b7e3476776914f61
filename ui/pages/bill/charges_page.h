#pragma once

#include "ui/charts/chart_view.h"
#include "ui/charts/picture.h"
#include "ui/pages/money_page.h"
#include "ui/widgets/table_view.h"

namespace headroom {

/// The bill of the period, by capacity, below a chart of every month's.
class ChargesPage : public MoneyPage {
    Q_OBJECT

public:
    explicit ChargesPage(Session& session);

    QString chartKey() const override { return kBillChartKey; }

private:
    void refresh() override;
    void clearFindings() override { table_->setTable({}, view().look().zone); }
    void readMonths();

    ChartView* chart_;
    TableView* table_;
    ReadKey monthsKey_;
    AccountsRead* monthsReader_;
};

} // namespace headroom
