#pragma once

#include "ui/charts/heat_map.h"
#include "ui/pages/page.h"
#include "ui/widgets/linked_chart.h"

namespace headroom {

/// When the capacity is busy, and how that changes from week to week.
class PatternsPage : public Page {
    Q_OBJECT

public:
    explicit PatternsPage(Session& session);

    QString chartKey() const override { return "heatmap"; }

private:
    void refresh() override;

    HeatMapView* heatMap_;
    LinkedChart* weeks_;
    LinkedChart* floor_;
    LatestRead read_;
};

} // namespace headroom
