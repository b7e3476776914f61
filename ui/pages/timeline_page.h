#pragma once

#include "ui/charts/chart_view.h"
#include "ui/charts/navigator.h"
#include "ui/pages/drill_down_panel.h"
#include "ui/widgets/headline.h"
#include "ui/widgets/linked_chart.h"

#include <QSplitter>

namespace headroom {

/// The verdict, the three charts, the navigator and the drill-down of the capacity in view.
class TimelinePage : public QWidget {
    Q_OBJECT

public:
    explicit TimelinePage(Session& session, QWidget* parent = nullptr);

    QSplitter& splitter() { return *splitter_; }
    DrillDownPanel& drillDown() { return *drillDown_; }

    void focusCharts() { chart_->setFocus(); }

signals:
    void causeWanted();
    void summarized(const headroom::RangeSummary& summary);

protected:
    void showEvent(QShowEvent*) override { refresh(); }
    void resizeEvent(QResizeEvent*) override { fitHeight(); }

private:
    void layOut();
    bool isDrillDownLarge() const;
    void shareHeight();
    void fitHeight();
    void connectGestures();
    void refresh();
    void showSelection();
    Timepoint timepointOf(const ChartView::Spot& spot) const;
    void readOut(const ChartView::Spot& spot);

    Session& session_;
    Headline* headline_;
    ChartView* chart_;
    Navigator* navigator_;
    DrillDownPanel* drillDown_;
    QLabel* hint_;
    QSplitter* splitter_;
    /// The splitter's, from before the drill-down was made large.
    QList<int> usualHeights_;
    Frame frame_;
    ReadKey navigatorKey_;
    FocusOverlay overlay_;
    LatestRead frameRead_;
    LatestRead navigatorRead_;
    LatestRead readoutRead_;
};

} // namespace headroom
