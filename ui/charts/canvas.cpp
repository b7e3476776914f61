#include "ui/charts/canvas.h"

#include <QPaintEngine>

#include <numbers>

namespace headroom {
namespace {

/// From this width on, a column is drawn as a step of its own.
constexpr double kStepWidth = 5;

template <class Visitor>
void forEachUnbrokenRun(std::span<const Mark> marks, Visitor visit) {
    while (!marks.empty()) {
        std::size_t count = 1;
        while (count < marks.size() && marks[count].range.start == marks[count - 1].range.end)
            ++count;
        visit(marks.first(count));
        marks = marks.subspan(count);
    }
}

} // namespace

Canvas::Canvas(QPainter& painter, const QRectF& rect, TimeRange range)
    : painter_(painter), rect_(rect), time_{range, rect.left(), rect.width()},
      isVector_(painter.paintEngine()->type() != QPaintEngine::Raster),
      ratio_(isVector_ ? 2 : painter.deviceTransform().m11()) {}

QRectF Canvas::band(TimeRange range, double top, double bottom) const {
    const double left = std::clamp(snapped(time_.x(range.start)), rect_.left(), rect_.right() - 1 / ratio_);
    const double right = std::clamp(snapped(time_.x(range.end)), left + 1 / ratio_, std::max(rect_.right(), left + 1));
    return {QPointF(left, snapped(top)), QPointF(right, snapped(bottom))};
}

void Canvas::fillBetween(std::span<const Mark> marks, const ValueScale& y, const QColor& color, bool fromZero) const {
    const double zero = clampedY(y(0));
    const auto boxOf = [&](const Mark& mark) {
        const double base = fromZero ? zero : clampedY(y(mark.low));
        double tip = clampedY(y(mark.high));
        // Whatever is not zero gets a pixel.
        if (fromZero && mark.high != 0 && std::abs(tip - base) < 1 / ratio_)
            tip = base + (mark.high > 0 ? -1 : 1) / ratio_;
        return band(mark.range, tip, base);
    };
    painter_.setRenderHint(QPainter::Antialiasing, false);
    if (!isVector_) {
        for (const Mark& mark : marks) {
            if (const QRectF box = boxOf(mark).normalized(); box.height() > 0)
                painter_.fillRect(box.adjusted(0, 0, box.width() >= 2 * kStepWidth ? -1 : 0, 0), color);
        }
        return;
    }
    // One outline for a run: viewers show seams between rectangles.
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(color);
    forEachUnbrokenRun(marks, [&](std::span<const Mark> run) {
        QPolygonF tips;
        QPolygonF bases;
        for (const Mark& mark : run) {
            const QRectF box = boxOf(mark);
            for (auto [edge, level] : {std::pair(&tips, box.top()), std::pair(&bases, box.bottom())}) {
                if (!edge->isEmpty() && edge->back().y() == level)
                    edge->back().setX(box.right());
                else
                    *edge << QPointF(box.left(), level) << QPointF(box.right(), level);
            }
        }
        std::reverse(bases.begin(), bases.end());
        painter_.drawPolygon(tips + bases, Qt::WindingFill);
    });
}

void Canvas::fillArea(std::span<const Mark> marks, const ValueScale& y, const QColor& color) const {
    fillBetween(marks, y, color, true);
}

void Canvas::fillSpread(std::span<const Mark> marks, const ValueScale& y, const QColor& color) const {
    fillBetween(marks, y, color, false);
}

void Canvas::stroke(std::span<const Mark> marks, const ValueScale& y, const QColor& color, double width) const {
    painter_.setRenderHint(QPainter::Antialiasing, true);
    forEachUnbrokenRun(marks, [&](std::span<const Mark> run) {
        QPolygonF points;
        for (const Mark& mark : run) {
            const double left = std::max(rect_.left(), time_.x(mark.range.start));
            const double right = std::min(rect_.right(), std::max(time_.x(mark.range.end), left + 1));
            const double level = clampedY(y(mark.high));
            if (right - left >= kStepWidth || run.size() == 1)
                points << QPointF(left, level) << QPointF(right, level);
            else
                points << QPointF((left + right) / 2, level);
        }
        strokePolyline(points, color, width);
    });
    painter_.setRenderHint(QPainter::Antialiasing, false);
}

void Canvas::strokePolyline(const QPolygonF& points, const QColor& color, double width) const {
    if (isVector_) {
        painter_.setPen(QPen(color, width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        painter_.drawPolyline(points);
        return;
    }
    // A wide line as several one-pixel lines, spread around a small circle.
    painter_.setPen(QPen(color, 0));
    const double radius = std::max(0.0, width * ratio_ - 1) / 2;
    const int passes = radius == 0 ? 1 : radius < 0.5 ? 2 : 2 + static_cast<int>(2 * radius);
    for (int pass = 0; pass < passes; ++pass) {
        const double angle = 2 * std::numbers::pi * pass / passes + 1;
        painter_.drawPolyline(points.translated(QPointF(std::cos(angle), std::sin(angle)) * radius / ratio_));
    }
}

void Canvas::hatch(const QRectF& area, const QColor& color) const {
    constexpr double kSpacing = 8;
    QList<QLineF> lines;
    const double first = std::floor((area.left() + area.top()) / kSpacing);
    for (int i = 1; (first + i) * kSpacing < area.right() + area.bottom(); ++i) {
        const double sum = (first + i) * kSpacing; // The line on which x + y is this.
        const double left = std::max(area.left(), sum - area.bottom());
        const double right = std::min(area.right(), sum - area.top());
        lines << QLineF(left, sum - left, right, sum - right);
    }
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.setPen(QPen(color, isVector_ ? 0.7 : 0));
    painter_.drawLines(lines);
}

} // namespace headroom
