#pragma once

#include "ui/charts/bill_figures.h"
#include "ui/pages/page.h"
#include "ui/widgets/linked_chart.h"

namespace headroom {

/// Capacity overage and on-demand usage against their 24-hour limits.
class LimitsPage : public Page {
    Q_OBJECT

public:
    explicit LimitsPage(Session& session)
        : Page(session), chart_(new LinkedChart(session, tr("Limits"), limitsFigure)) {
        setContent(cardOf({}, {chart_}));
    }

    QString chartKey() const override { return kLimitsChartKey; }

private:
    void refresh() override { chart_->refresh(); }

    LinkedChart* chart_;
};

} // namespace headroom
