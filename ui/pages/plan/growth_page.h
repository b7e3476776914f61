#pragma once

#include "ui/charts/chart_view.h"
#include "ui/pages/page.h"
#include "ui/widgets/advice.h"

namespace headroom {

/// When the capacity will start to throttle.
class GrowthPage : public Page {
    Q_OBJECT

public:
    explicit GrowthPage(Session& session);

    QString chartKey() const override { return "forecast"; }

private:
    void refresh() override;

    Advice* advice_;
    ChartView* chart_;
    ReadKey key_;
    LatestRead read_;
};

} // namespace headroom
