#pragma once

#include "ui/charts/chart_view.h"
#include "ui/pages/page.h"
#include "ui/widgets/advice.h"
#include "ui/widgets/table_view.h"

#include <QComboBox>
#include <QDateEdit>

namespace headroom {

/// The visible range beside another period, or beside another capacity.
class ComparePage : public Page {
    Q_OBJECT

public:
    explicit ComparePage(Session& session);

    QString chartKey() const override { return "compare"; }

private:
    void refresh() override;
    void showChoices();
    void takeChoices();

    QComboBox* capacity_;
    QComboBox* period_;
    QDateEdit* date_;
    Advice* advice_;
    TableView* table_;
    ChartView* chart_;
    LatestRead read_;
};

} // namespace headroom
