#include "ui/charts/chart_view.h"

#include "core/model/format.h"
#include "core/model/text.h"
#include "ui/charts/annotations.h"
#include "ui/charts/figure_plot.h"
#include "ui/theme/theme.h"

#include <QToolTip>

#include <ranges>

namespace headroom {
namespace {

constexpr double kPointerReach = 2;
constexpr double kMarkerReach = 7;
constexpr double kZoomPerWheelStep = 1.3;
/// Of the range's length.
constexpr double kPanPerWheelStep = 0.1;
constexpr double kAnglePerWheelStep = QWheelEvent::DefaultDeltasPerStep;
constexpr double kLeastDragPixels = 5;
constexpr double kDragCardBelowTop = 50;

bool canBeHidden(const Series* series) {
    return series != nullptr && !series->key.isEmpty();
}

} // namespace

ChartView::Drag::Kind ChartView::Drag::kindOf(const QMouseEvent& press) {
    if (press.button() == Qt::MiddleButton || press.modifiers().testFlag(Qt::ControlModifier))
        return Kind::Pan;
    return press.modifiers().testFlag(Qt::ShiftModifier) ? Kind::Select : Kind::Zoom;
}

TimeRange ChartView::Drag::range() const {
    return {scale.timepointAt(std::min(fromX, toX)), scale.timepointAt(std::max(fromX, toX)) + kOneTimepoint};
}

ChartView::ChartView(QWidget* parent) : QWidget(parent), plot_(new FigurePlot(true, this)) {
    // QCustomPlot would hit-test on every press and wheel step; the gestures are all handled here.
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->setBackground(themeColors().surface);
    plot_->setOverlay([this](QPainter& painter) { paintOverlay(painter); });
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(360, 150);
}

void ChartView::setFigure(Figure figure) {
    if (figure.range != plot_->figure().range)
        readout_.reset();
    plot_->setFigure(std::move(figure));
    redraw();
    if (pointer_ && !drag_)
        hoverAt(pointer_);
}

const Figure& ChartView::figure() const {
    return plot_->figure();
}
int ChartView::dataWidth() const {
    return std::max(1, width() - 2 * FigurePlot::kSideMargin);
}
TimeScale ChartView::timeScale() const {
    return plot_->timeScale();
}
QRect ChartView::paneRect(int pane) const {
    return plot_->paneRect(pane);
}
const Series* ChartView::legendSeriesAt(QPointF point) const {
    return plot_->legendAt(point).series;
}

void ChartView::redraw() {
    plot_->setBufferDevicePixelRatio(devicePixelRatioF());
    plot_->arrange(size());
    plot_->replot(QCustomPlot::rpQueuedRefresh);
}

void ChartView::setSelection(TimeRange selection) {
    selection_ = selection;
    plot_->update();
}

void ChartView::setReadout(Readout readout) {
    if (!pointer_ || drag_)
        return;
    constexpr qsizetype kLongestNoteLine = 90;
    for (const Note& note : notesAt(pointer_->x()))
        readout.lines.push_back({.color = figure().look.colors.focus,
                                 .name = shortened(note.text.simplified(), kLongestNoteLine),
                                 .value = {}});
    readout_ = std::move(readout);
    plot_->update();
}

void ChartView::paintOverlay(QPainter& painter) const {
    const Colors& colors = figure().look.colors;
    const Canvas canvas(painter, plot_->dataRect(), figure().range);
    const QRectF& rect = canvas.rect();
    const auto fillAcrossPanes = [&](double left, double width, const QColor& color) {
        for (const QRect& pane : plot_->dataRects())
            painter.fillRect(QRectF(left, pane.top(), width, pane.height()), color);
    };
    const auto highlight = [&](TimeRange range, const QColor& color) {
        if (!range.overlaps(figure().range))
            return;
        const QRectF box = canvas.band(range, rect.top(), rect.bottom());
        fillAcrossPanes(box.left(), box.width(), withAlpha(color, 0.16));
        fillAcrossPanes(box.left() - 1, 1, color);
        fillAcrossPanes(box.right() - 1, 1, color);
    };
    highlight(selection_, colors.text);
    if (drag_ && drag_->moved && drag_->kind != Drag::Kind::Pan) {
        const bool zooms = drag_->kind == Drag::Kind::Zoom;
        highlight(drag_->range(), zooms ? colors.muted : colors.accent);
        const QString title =
            (zooms ? tr("Zoom to %1") : tr("Select %1")).arg(format::duration(drag_->range().length()));
        paintReadout(painter, {.title = title, .note = format::range(drag_->range(), figure().look.zone)},
                     {drag_->toX, rect.top() + kDragCardBelowTop}, this->rect(), colors);
    } else if (readout_ && pointer_) {
        const double x = std::floor(canvas.time().centre(readout_->at));
        fillAcrossPanes(x, 1, withAlpha(colors.text, 0.55));
        paintReadout(painter, *readout_, *pointer_, QRectF(this->rect()).adjusted(2, 2, -2, -2), colors);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(colors.accent);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(this->rect().adjusted(0, 0, -1, -2));
    }
}

bool ChartView::isOverData(QPointF point) const {
    return !figure().range.empty() && plot_->dataRect().contains(point.toPoint()) &&
           plot_->legendAt(point).pane == nullptr;
}

ChartView::Spot ChartView::spotAt(QPointF point) const {
    const TimeScale scale = timeScale();
    const TimeRange nearby{scale.timepointAt(point.x() - kPointerReach),
                           scale.timepointAt(point.x() + kPointerReach) + kOneTimepoint};
    const Spot spot{.nearby = nearby, .at = scale.timepointAt(point.x()), .pane = plot_->paneAt(point.y())};
    if (spot.pane != 0 || point.y() < paneRect(0).bottom() - 2 * kMarkerReach)
        return spot;
    for (const Marker& marker : figure().markers) {
        if (marker.kind == Marker::Kind::PauseSpike && std::abs(scale.centre(marker.at) - point.x()) <= kMarkerReach)
            return {.nearby = TimeRange::of(marker.at), .at = marker.at, .pane = 0, .onMarker = true};
    }
    return spot;
}

std::vector<Note> ChartView::notesAt(double x) const {
    constexpr std::size_t kMostNotes = 5;
    const TimeScale scale = timeScale();
    const TimeRange nearby{scale.timepointAt(x - 2 * kMarkerReach),
                           scale.timepointAt(x + kMarkerReach) + kOneTimepoint};
    const auto isNearby = [&](const Note& note) { return note.range().overlaps(nearby); };
    return {std::from_range, figure().notes | std::views::filter(isNearby) | std::views::take(kMostNotes)};
}

void ChartView::contextMenuEvent(QContextMenuEvent* event) {
    if (figure().range.empty())
        return;
    const bool isOnSelection = event->reason() == QContextMenuEvent::Keyboard && selection_.overlaps(figure().range);
    const double x = isOnSelection ? timeScale().centre(selection_.start) : event->pos().x();
    emit menuWanted({.at = timeScale().timepointAt(x), .notes = notesAt(x), .onScreen = event->globalPos()});
}

void ChartView::hoverAt(std::optional<QPointF> point) {
    const Series* entry = point ? legendSeriesAt(*point) : nullptr;
    pointer_ = point && isOverData(*point) ? point : std::nullopt;
    if (pointer_) {
        setCursor(Qt::CrossCursor);
        emit hovered(spotAt(*pointer_));
        return;
    }
    setCursor(canBeHidden(entry) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (readout_) {
        readout_.reset();
        plot_->update();
    }
}

QString ChartView::helpAt(QPointF point) const {
    const FigurePlot::LegendHit hit = plot_->legendAt(point);
    if (canBeHidden(hit.series))
        return hit.series->help + ' ' + tr("Click to hide or show; double-click to show alone.");
    if (hit.series != nullptr)
        return hit.series->help;
    return hit.pane != nullptr ? hit.pane->help : QString();
}

bool ChartView::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainToolTip(helpAt(help->pos())), this);
        return true;
    }
    // QCustomPlot 2.1.0 does not follow a move to a screen of another scale.
    if (event->type() == QEvent::ScreenChangeInternal)
        QMetaObject::invokeMethod(this, &ChartView::redraw, Qt::QueuedConnection);
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        plot_->update();
    return QWidget::event(event);
}

void ChartView::resizeEvent(QResizeEvent* event) {
    plot_->arrange(size());
    plot_->setGeometry(rect());
    if (event->size().width() != event->oldSize().width())
        emit dataWidthChanged();
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    const Series* entry = legendSeriesAt(event->position());
    if (canBeHidden(entry) && event->button() == Qt::LeftButton) {
        hiddenBeforeClick_ = figure().look.hidden;
        QSet<QString> hidden = hiddenBeforeClick_;
        if (!hidden.remove(entry->key))
            hidden.insert(entry->key);
        emit hiddenChanged(hidden);
        return;
    }
    if (!isOverData(event->position()) || (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton))
        return;
    const double x = event->position().x();
    drag_ = Drag{.kind = Drag::kindOf(*event), .fromX = x, .toX = x, .scale = timeScale()};
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) {
        hoverAt(event->position());
        return;
    }
    drag_->toX = event->position().x();
    if (!drag_->moved && std::abs(drag_->toX - drag_->fromX) < kLeastDragPixels)
        return;
    const bool begins = !drag_->moved;
    drag_->moved = true;
    readout_.reset();
    if (drag_->kind != Drag::Kind::Pan) {
        plot_->update();
        return;
    }
    setCursor(Qt::ClosedHandCursor);
    const double shift = drag_->scale.offsetAt(drag_->fromX) - drag_->scale.offsetAt(drag_->toX);
    emit panned(drag_->scale.range.start + Timepoints(std::lround(shift)), begins);
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    const auto drag = std::exchange(drag_, std::nullopt);
    if (!drag)
        return;
    if (!drag->moved && event->button() == Qt::LeftButton)
        emit picked(spotAt(event->position()));
    else if (drag->moved && drag->kind == Drag::Kind::Zoom)
        emit zoomDragged(drag->range());
    else if (drag->moved && drag->kind == Drag::Kind::Select)
        emit selectionDragged(drag->range());
    plot_->update();
    hoverAt(event->position());
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto hit = plot_->legendAt(event->position());
    if (canBeHidden(hit.series))
        isolate(*hit.pane, *hit.series);
    else
        mousePressEvent(event);
}

/// Shows one series of a pane alone or, if it was alone already, all of them again.
void ChartView::isolate(const Pane& pane, const Series& series) {
    QSet<QString> others;
    for (const Series& other : pane.series)
        others.insert(other.key);
    others.remove(series.key);
    QSet<QString> hidden = hiddenBeforeClick_;
    const bool wasAlone = !hidden.contains(series.key) && hidden.contains(others);
    hidden.remove(series.key);
    emit hiddenChanged(wasAlone ? hidden - others : hidden + others);
}

void ChartView::wheelEvent(QWheelEvent* event) {
    if (figure().range.empty())
        return;
    const TimeScale scale = timeScale();
    const QPointF steps = QPointF(event->angleDelta()) / kAnglePerWheelStep;
    if (std::abs(steps.x()) > std::abs(steps.y())) {
        const Timepoints shift(std::lround(scale.range.length().count() * kPanPerWheelStep * steps.x()));
        emit panned(scale.range.start - shift, false);
    } else if (steps.y() != 0) {
        const double anchor = std::clamp((event->position().x() - scale.left) / scale.width, 0.0, 1.0);
        emit wheelZoomed(std::pow(kZoomPerWheelStep, -steps.y()), anchor);
    }
}

void ChartView::leaveEvent(QEvent*) {
    hoverAt(std::nullopt);
}

} // namespace headroom
