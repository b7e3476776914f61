#pragma once

#include "ui/charts/size_chart.h"
#include "ui/pages/page.h"
#include "ui/state/session.h"
#include "ui/state/store_reader.h"
#include "ui/widgets/advice.h"
#include "ui/widgets/table_view.h"

#include <QCheckBox>

namespace headroom {

/// The F SKUs over the visible range, with their prices, and the one to choose.
class SizingPage : public Page {
    Q_OBJECT

public:
    explicit SizingPage(Session& session);

    QString chartKey() const override { return "sizes"; }

signals:
    void replayWanted();

private:
    void refresh() override;
    void listSkus(const SizingAdvice& advice, const Prices& prices);

    Advice* advice_;
    SizeChartView* chart_;
    TableView* table_;
    QCheckBox* showAll_;
    std::vector<SizeOption> listed_;
    LatestRead read_;
};

} // namespace headroom
