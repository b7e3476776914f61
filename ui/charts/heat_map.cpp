#include "ui/charts/heat_map.h"

#include "core/model/format.h"
#include "ui/charts/annotations.h"
#include "ui/charts/figure_plot.h"
#include "ui/charts/legend.h"
#include "ui/theme/theme.h"

namespace headroom {
namespace {

QRectF gridOf(const QRect& rect) {
    return QRectF(rect).adjusted(FigurePlot::kSideMargin, 28, -FigurePlot::kSideMargin, -22);
}

QColor heatOf(double pct, const Colors& colors) {
    if (isOver100(pct))
        return colors.focus;
    return mixed(mixed(colors.surface, colors.background, 0.08),
                 colors.isDark ? colors.interactive : colors.background.darker(150), pct / 100);
}

/// Healthy hours are most of the map, so they stay in the background.
QColor heatOf(Stage stage, const Colors& colors) {
    return mixed(colors.surface, colors.stage(stage), stage == Stage::None ? 0.4 : 1);
}

Pane headingOf(const HeatMap& map) {
    const Colors& colors = map.look.colors;
    Pane heading{
        map.look.heatByStage ? Text::tr("Worst stage") : Text::tr("Peak utilization"), Text::tr("by day and hour"), {}};
    for (std::size_t index = 0; map.look.heatByStage && index < kStageCount; ++index) {
        const auto stage = static_cast<Stage>(index);
        if (std::ranges::any_of(map.cells, [&](const HourCell& cell) {
                return cell.values.worstStage() == stage && isKnown(cell.values.peakPct);
            }))
            heading.series.push_back({{}, stageName(stage), {}, heatOf(stage, colors)});
    }
    for (const double pct : {0, 25, 50, 75, 100, 200}) {
        if (!map.look.heatByStage)
            heading.series.push_back(
                {{}, isOver100(pct) ? Text::tr("Over 100%") : format::percent(pct), {}, heatOf(pct, colors)});
    }
    return heading;
}

} // namespace

QRectF HeatMap::boxOf(const HourCell& cell, const QRect& rect) const {
    const QRectF grid = gridOf(rect);
    const auto days = static_cast<double>(cells.front().date.daysTo(cells.back().date) + 1);
    const auto day = static_cast<double>(cells.front().date.daysTo(cell.date));
    const auto corner = [&](double across, int down) {
        return QPointF(std::round(grid.left() + grid.width() * across / days),
                       std::round(grid.top() + grid.height() * down / 24));
    };
    return {corner(day, cell.hour), corner(day + 1, cell.hour + 1)};
}

const HourCell* HeatMap::cellAt(QPointF point, const QRect& rect) const {
    const auto cell =
        std::ranges::find_if(cells, [&](const HourCell& each) { return boxOf(each, rect).contains(point); });
    return cell == cells.end() ? nullptr : &*cell;
}

void HeatMap::paint(QPainter& painter, const QRect& rect) const {
    const Colors& colors = look.colors;
    const QRectF grid = gridOf(rect);
    const Pane heading = headingOf(*this);
    Legend(heading, grid.width(), false).paint(painter, {grid.left(), static_cast<double>(rect.top())}, colors);
    painter.setFont(uiFont(11));
    painter.setPen(colors.muted);
    for (int hour = 0; hour<24; hour += grid.height()> 200 ? 3 : 6)
        painter.drawText(
            QRectF(rect.left(), grid.top() + grid.height() * hour / 24 - 4, grid.left() - rect.left() - 6, 16),
            Qt::AlignRight, QTime(hour, 0).toString("HH:mm"));
    double labelledUntil = 0;
    std::vector<const HourCell*> order;
    for (const HourCell& cell : cells) {
        const QRectF box = boxOf(cell, rect);
        if (box.left() >= labelledUntil &&
            (box.width() >= 70 || cell.date.dayOfWeek() == 1 || box.width() >= grid.width() / 7)) {
            painter.drawText(QPointF(box.left(), grid.bottom() + 15), QLocale().toString(cell.date, "ddd d MMM"));
            labelledUntil = box.left() + std::max(72.0, box.width());
        }
        if (isKnown(cell.values.peakPct))
            order.push_back(&cell);
    }
    // Where days share a pixel, the worst goes on top.
    std::ranges::stable_sort(order, {}, [this](const HourCell* c) {
        return look.heatByStage ? static_cast<double>(c->values.worstStage()) : c->values.peakPct;
    });
    for (const HourCell* cell : order) {
        QRectF box = boxOf(*cell, rect);
        box.setSize({box.width() > 6 ? box.width() - 1 : std::max(1.0, box.width()),
                     box.height() > 6 ? box.height() - 1 : box.height()});
        const Stage stage = cell->values.worstStage();
        painter.fillRect(box, look.heatByStage ? heatOf(stage, colors) : heatOf(cell->values.peakPct, colors));
        if (isThrottled(stage) && box.width() > 6) // A dot, so that colour is not the only cue.
            painter.fillRect(QRectF(box.center() - QPointF(1.5, 1.5), QSizeF(3, 3)), Qt::white);
    }
}

HeatMapView::HeatMapView(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setMinimumHeight(170);
    setAccessibleName(tr("Heat map by day and hour"));
}

void HeatMapView::setMap(HeatMap map) {
    map_ = std::move(map);
    painted_ = {};
    update();
}

void HeatMapView::paintEvent(QPaintEvent*) {
    if (painted_.size() != size() * devicePixelRatioF()) {
        painted_ = QPixmap(size() * devicePixelRatioF());
        painted_.setDevicePixelRatio(devicePixelRatioF());
        painted_.fill(themeColors().surface);
        QPainter painter(&painted_);
        map_.paint(painter, rect());
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, painted_);
    const HourCell* cell = pointer_ ? map_.cellAt(*pointer_, rect()) : nullptr;
    if (cell == nullptr)
        return;
    painter.setPen(map_.look.colors.text);
    painter.drawRect(map_.boxOf(*cell, rect()).adjusted(-1, -1, -1, -1));
    const Readout readout{cell->range.start,
                          format::shortTime(cell->range.start, map_.look.zone),
                          stageName(cell->values.worstStage()),
                          {{{}, tr("Peak"), format::percent(cell->values.peakPct)},
                           {{}, tr("Average"), format::percent(cell->values.meanPct())}}};
    paintReadout(painter, readout, *pointer_, rect(), map_.look.colors);
}

void HeatMapView::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    update();
}

void HeatMapView::mouseReleaseEvent(QMouseEvent* event) {
    if (const HourCell* cell = map_.cellAt(event->position(), rect()))
        emit hourChosen(HourCell(*cell));
}

void HeatMapView::leaveEvent(QEvent*) {
    pointer_.reset();
    update();
}

} // namespace headroom
