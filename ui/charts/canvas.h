#pragma once

#include "ui/charts/figure.h"

#include <QPainter>

#include <functional>
#include <span>

namespace headroom {

/// Maps time to the width of a rectangle, and back.
struct TimeScale {
    TimeRange range;
    double left = 0;
    double width = 1;

    double x(Timepoint at) const {
        return left + width * (at - range.start).count() / std::max(1, range.length().count());
    }
    double centre(Timepoint at) const { return (x(at) + x(at + kOneTimepoint)) / 2; }
    /// How many timepoints after the range's start `x` is.
    double offsetAt(double x) const { return (x - left) / width * range.length().count(); }
    /// The nearest one in the range.
    Timepoint timepointAt(double x) const {
        const double last = std::max(0, range.length().count() - 1);
        return range.start + Timepoints(static_cast<int>(std::clamp(offsetAt(x), 0.0, last)));
    }
};

/// Draws columns of data inside a rectangle. On a raster it snaps to device pixels and uses only Qt's fast paths, since
/// filled paths and wide antialiased pens cost ten times as much. It keeps inside the rectangle itself, since Qt's SVG
/// writer does not clip.
class Canvas {
public:
    using ValueScale = std::function<double(double)>;

    Canvas(QPainter& painter, const QRectF& rect, TimeRange range);

    QPainter& painter() const { return painter_; }
    const QRectF& rect() const { return rect_; }
    const TimeScale& time() const { return time_; }

    /// At least one device pixel wide.
    QRectF band(TimeRange range, double top, double bottom) const;
    void fillArea(std::span<const Mark> marks, const ValueScale& y, const QColor& color) const;
    void fillSpread(std::span<const Mark> marks, const ValueScale& y, const QColor& color) const;
    void stroke(std::span<const Mark> marks, const ValueScale& y, const QColor& color, double width) const;
    /// Diagonal lines, drawn one by one so that they are the same in every output.
    void hatch(const QRectF& area, const QColor& color) const;

private:
    enum class Base : std::uint8_t { Zero, Low };

    double snapped(double coordinate) const {
        return isVector_ ? coordinate : std::round(coordinate * ratio_) / ratio_;
    }
    double clampedY(double y) const { return std::clamp(y, rect_.top(), rect_.bottom()); }
    void fillBetween(std::span<const Mark> marks, const ValueScale& y, const QColor& color, Base from) const;
    void strokePolyline(const QPolygonF& points, const QColor& color, double width) const;

    QPainter& painter_;
    QRectF rect_;
    TimeScale time_;
    bool isVector_;
    /// Device pixels to a logical one.
    double ratio_;
};

} // namespace headroom
