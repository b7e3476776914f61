#include "ui/charts/navigator.h"

#include "ui/charts/figure_plot.h"
#include "ui/charts/timeline_figure.h"
#include "ui/theme/theme.h"

namespace headroom {

namespace {

constexpr int kNavigatorHeight = 34;
constexpr double kLeastHandleWidth = 6;
constexpr double kStageBandHeight = 4;
/// The strip reaches to the highest peak, within these bounds.
constexpr float kLowestTopPct = 10;
constexpr float kHighestTopPct = 150;

} // namespace

Navigator::Navigator(QWidget* parent) : QWidget(parent) {
    setFixedHeight(kNavigatorHeight);
    setMouseTracking(true);
    setAccessibleName(tr("Navigator"));
    setToolTip(plainToolTip(tr("The whole history. Drag the frame or its edges to change the visible range.")));
}

void Navigator::setHistory(const Frame& whole, const Look& look) {
    history_ = figureOver(whole, look);
    peaks_.clear();
    for (const auto& [range, values] : whole.columns) {
        if (isKnown(values.peakPct))
            peaks_.push_back({.range = range, .high = static_cast<float>(values.peakPct)});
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
    const double widening = std::max(0.0, kLeastHandleWidth - (right - left)) / 2;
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
    float topPct = kLowestTopPct;
    for (const Mark& peak : peaks_)
        raiseTo(topPct, std::min(peak.high, kHighestTopPct));
    canvas.fillArea(
        peaks_, [&](double pct) { return area.bottom() - pct / topPct * (area.height() - kStageBandHeight); },
        mixed(colors.window, colors.background, 0.55));
    for (const StageSpan& span : history_.stages) {
        if (isThrottled(span.stage))
            painter.fillRect(canvas.band(span.range, area.top(), area.top() + kStageBandHeight).adjusted(0, 0, 1, 0),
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
    if (x < handle.left() + inside)
        return Grip::Start;
    return x > handle.right() - inside ? Grip::End : Grip::Middle;
}

Qt::CursorShape Navigator::cursorOf(Grip grip) {
    if (grip == Grip::Middle)
        return Qt::OpenHandCursor;
    return grip == Grip::Outside ? Qt::PointingHandCursor : Qt::SizeHorCursor;
}

TimeRange Navigator::draggedBy(Timepoints shift) const {
    const TimeRange moved{pressRange_.start + shift, pressRange_.end + shift};
    const TimeRange all = history_.range;
    if (grip_ == Grip::Start) {
        const Timepoint latestStart = std::max(all.start, pressRange_.last());
        return {std::clamp(moved.start, all.start, latestStart), pressRange_.end};
    }
    if (grip_ == Grip::End) {
        const Timepoint earliestEnd = pressRange_.start + kOneTimepoint;
        return {pressRange_.start, std::max(std::min(moved.end, all.end), earliestEnd)};
    }
    return moved;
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
        setCursor(cursorOf(gripAt(x)));
        return;
    }
    const Timepoints shift(std::lround(scale().offsetAt(x) - scale().offsetAt(pressX_)));
    const bool begins = !dragBegun_;
    dragBegun_ = true;
    emit rangeDragged(draggedBy(shift), begins);
}

} // namespace headroom
