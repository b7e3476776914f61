#pragma once

#include "core/history/history.h"
#include "core/planning/sizing.h"
#include "ui/charts/figure.h"
#include "ui/charts/picture.h"

#include <QPaintEvent>
#include <QPainter>
#include <QWidget>

namespace headroom {

/// The sizes around the recommended one, by monthly cost across and by the share of time throttled up.
struct SizeChart {
    Colors colors = Colors::light();
    Prices prices;
    SizingTerms terms;
    SizingAdvice advice;

    void paint(QPainter& painter, const QRect& rect) const;
};

class SizeChartView : public QWidget {
public:
    SizeChartView();
    void setChart(SizeChart chart);

private:
    void paintEvent(QPaintEvent* event) override;

    SizeChart chart_;
};

Picture sizePicture(const History& history, const ChartRequest& request, const std::stop_token& stop);

} // namespace headroom
