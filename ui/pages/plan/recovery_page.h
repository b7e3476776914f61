#pragma once

#include "ui/charts/chart_view.h"
#include "ui/pages/page.h"
#include "ui/state/session.h"
#include "ui/state/store_reader.h"
#include "ui/widgets/advice.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/table_view.h"

#include <QPushButton>
#include <QTabBar>

namespace headroom {

/// From the selected timepoint, or the latest: the ways out of throttling or, when there is none, the room left.
class RecoveryPage : public Page {
    Q_OBJECT

public:
    explicit RecoveryPage(Session& session);

    QString chartKey() const override { return "recovery"; }

private:
    struct Findings;

    void refresh() override;
    void showFindings(const Findings& findings);

    QPushButton* from_;
    QPushButton* latest_;
    QTabBar* work_;
    NumberField* job_;
    QWidget* jobRow_;
    Advice* advice_;
    TableView* table_;
    ChartView* chart_;
    LatestRead read_;
};

} // namespace headroom
