#include "ui/charts/navigator.h"

#include "ui/charts/figure_plot.h"
#include "ui/charts/timeline_figure.h"
#include "ui/theme/theme.h"

namespace headroom {

Navigator::Navigator(QWidget* parent) : QWidget(parent) {
    setFixedHeight(34);
    setMouseTracking(true);
    setAccessibleName(tr("Navigator"));
    setToolTip(plainToolTip(tr("The whole history. Drag the frame or its edges to change the visible range.")));
}

void Navigator::setHistory(const Frame& whole, const Look& look) {
    history_ = figureOver(whole, look);
    peaks_.clear();
    for (const auto& [range, values] : whole.columns) {
        if (isKnown(values.peakPct))
            peaks_.push_back({range, 0, static_cast<float>(values.peakPct)});
    }
    strip_ = {};
    update();
}

void Navigator::setRange(TimeRange range) {
    range_ = range;
    update();
}

QRectF Navigator::stripRect() const {
    return QRectF(rect()).adjusted(FigurePlot::kSideMargin, 2, -FigurePlot::kSideMargin, -4);
}

QRectF Navigator::handleRect() const {
    const double left = scale().x(range_.start);
    const double right = scale().x(range_.end);
    const double widening = std::max(0.0, 6 - (right - left)) / 2;
    return {QPointF(left - widening, stripRect().top()), QPointF(right + widening, stripRect().bottom())};
}

void Navigator::drawStrip() {
    const Colors& colors = history_.look.colors;
    strip_ = QPixmap(size() * devicePixelRatioF());
    strip_.setDevicePixelRatio(devicePixelRatioF());
    strip_.fill(Qt::transparent);
    QPainter painter(&strip_);
    const QRectF area = stripRect();
    const Canvas canvas(painter, area, history_.range);
    painter.fillRect(area, colors.window);
    float top = 10;
    for (const Mark& peak : peaks_)
        raiseTo(top, std::min(peak.high, 150.0F));
    canvas.fillArea(
        peaks_, [&](double pct) { return area.bottom() - pct / top * (area.height() - 4); },
        mixed(colors.window, colors.background, 0.55));
    for (const StageSpan& span : history_.stages) {
        if (isThrottled(span.stage))
            painter.fillRect(canvas.band(span.range, area.top(), area.top() + 4).adjusted(0, 0, 1, 0),
                             colors.stage(span.stage));
    }
    painter.setFont(uiFont(11));
    painter.setPen(colors.muted);
    painter.drawText(QRectF(0, area.top(), area.left() - 8, area.height()), Qt::AlignRight | Qt::AlignVCenter,
                     tr("History"));
}

void Navigator::paintEvent(QPaintEvent*) {
    if (history_.range.empty())
        return;
    if (strip_.size() != size() * devicePixelRatioF())
        drawStrip();
    const Colors& colors = history_.look.colors;
    QPainter painter(this);
    painter.drawPixmap(0, 0, strip_);
    const QRectF area = stripRect();
    const QRectF handle = handleRect();
    painter.fillRect(QRectF(area.topLeft(), handle.bottomLeft()), withAlpha(colors.surface, 0.55));
    painter.fillRect(QRectF(handle.topRight(), area.bottomRight()), withAlpha(colors.surface, 0.55));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colors.accent, 1));
    painter.drawRoundedRect(handle.adjusted(0, 0.5, 0, -0.5), 3, 3);
    painter.setBrush(colors.accent);
    for (const double x : {handle.left(), handle.right()})
        painter.drawRoundedRect(QRectF(x - 1.5, handle.center().y() - 6, 3, 12), 1.5, 1.5);
}

Navigator::Grip Navigator::gripAt(double x) const {
    constexpr double kReach = 5;
    const QRectF handle = handleRect();
    const double inside = handle.width() > 4 * kReach ? kReach : 0;
    if (x < handle.left() - kReach || x > handle.right() + kReach)
        return Grip::Outside;
    return x < handle.left() + inside ? Grip::Start : x > handle.right() - inside ? Grip::End : Grip::Middle;
}

void Navigator::mousePressEvent(QMouseEvent* event) {
    if (history_.range.empty() || event->button() != Qt::LeftButton)
        return;
    pressX_ = event->position().x();
    pressRange_ = range_;
    grip_ = gripAt(pressX_);
    dragBegun_ = grip_ == Grip::Outside;
    if (grip_ == Grip::Outside) {
        const Timepoint start = scale().timepointAt(pressX_) - range_.length() / 2;
        pressRange_ = {start, start + range_.length()};
        emit rangeDragged(pressRange_, true);
    }
}

void Navigator::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (history_.range.empty())
        return;
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        const Grip grip = gripAt(x);
        setCursor(grip == Grip::Middle    ? Qt::OpenHandCursor
                  : grip == Grip::Outside ? Qt::PointingHandCursor
                                          : Qt::SizeHorCursor);
        return;
    }
    const Timepoints shift(std::lround(scale().offsetAt(x) - scale().offsetAt(pressX_)));
    TimeRange range{pressRange_.start + shift, pressRange_.end + shift};
    if (grip_ == Grip::Start)
        range = {std::clamp(range.start, history_.range.start, std::max(history_.range.start, pressRange_.last())),
                 pressRange_.end};
    else if (grip_ == Grip::End)
        range = {pressRange_.start,
                 std::max(std::min(range.end, history_.range.end), pressRange_.start + kOneTimepoint)};
    emit rangeDragged(range, !std::exchange(dragBegun_, true));
}

} // namespace headroom
