#pragma once

#include "core/history/frame.h"
#include "ui/charts/canvas.h"

#include <QWidget>

namespace headroom {

/// The whole history in a strip, with the visible range as a handle to drag, stretch or click elsewhere.
class Navigator : public QWidget {
    Q_OBJECT

public:
    explicit Navigator(QWidget* parent = nullptr);

    void setHistory(const Frame& whole, const Look& look);
    void setRange(TimeRange range);

signals:
    /// `begins` is true for the first step of a drag.
    void rangeDragged(headroom::TimeRange range, bool begins);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    enum class Grip : std::uint8_t { Start, Middle, End, Outside };

    QRectF stripRect() const;
    TimeScale scale() const {
        return {.range = history_.range, .left = stripRect().left(), .width = stripRect().width()};
    }
    QRectF handleRect() const;
    Grip gripAt(double x) const;
    static Qt::CursorShape cursorOf(Grip grip);
    /// What the range becomes when the grip is moved by `shift`.
    TimeRange draggedBy(Timepoints shift) const;
    void drawStrip();

    Figure history_;
    std::vector<Mark> peaks_;
    /// The strip changes only with the data, so a pan just blits it.
    QPixmap strip_;
    TimeRange range_;
    Grip grip_ = Grip::Outside;
    double pressX_ = 0;
    TimeRange pressRange_;
    bool dragBegun_ = false;
};

} // namespace headroom
