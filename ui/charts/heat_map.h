#pragma once

#include "core/history/patterns.h"
#include "ui/charts/figure.h"

#include <QWidget>

namespace headroom {

/// Days across and hours down, coloured by peak utilization or by worst stage.
struct HeatMap {
    Look look;
    std::vector<HourCell> cells;

    void paint(QPainter& painter, const QRect& rect) const;
    QRectF boxOf(const HourCell& cell, const QRect& rect) const;
    const HourCell* cellAt(QPointF point, const QRect& rect) const;
};

class HeatMapView : public QWidget {
    Q_OBJECT

public:
    explicit HeatMapView(QWidget* parent = nullptr);

    void setMap(HeatMap map);
    const HeatMap& map() const { return map_; }

signals:
    void hourChosen(const headroom::HourCell& cell);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    HeatMap map_;
    /// The map changes only with the data, so a hover just blits it.
    QPixmap painted_;
    std::optional<QPointF> pointer_;
};

} // namespace headroom
