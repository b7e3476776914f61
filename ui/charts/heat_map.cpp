#include "ui/charts/heat_map.h"

#include "core/model/format.h"
#include "ui/charts/annotations.h"
#include "ui/charts/figure_plot.h"
#include "ui/charts/legend.h"
#include "ui/theme/theme.h"

namespace headroom {
namespace {

constexpr int kHoursInColumn = 24;
/// A cell larger than this has room for a gap, and for a dot.
constexpr double kLeastRoomyCell = 6;

QRectF gridOf(const QRect& rect) {
    constexpr int kHeadingHeight = 28;
    constexpr int kDatesHeight = 22;
    return QRectF(rect).adjusted(FigurePlot::kSideMargin, kHeadingHeight, -FigurePlot::kSideMargin, -kDatesHeight);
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

Pane stageHeading(const HeatMap& map) {
    Pane heading{.title = Text::tr("Worst stage"), .unit = Text::tr("by day and hour")};
    for (std::size_t index = 0; index < kStageCount; ++index) {
        const auto stage = static_cast<Stage>(index);
        const auto hasStage = [=](const HourCell& cell) {
            return cell.values.worstStage() == stage && isKnown(cell.values.peakPct);
        };
        if (std::ranges::any_of(map.cells, hasStage))
            heading.series.push_back({.name = stageName(stage), .color = heatOf(stage, map.look.colors)});
    }
    return heading;
}

Pane peakHeading(const Colors& colors) {
    Pane heading{.title = Text::tr("Peak utilization"), .unit = Text::tr("by day and hour")};
    for (const double pct : {0, 25, 50, 75, 100})
        heading.series.push_back({.name = format::percent(pct), .color = heatOf(pct, colors)});
    heading.series.push_back({.name = Text::tr("Over 100%"), .color = colors.focus});
    return heading;
}

void labelHours(QPainter& painter, const QRect& rect) {
    constexpr double kLeastHeightForMore = 200;
    const QRectF grid = gridOf(rect);
    const int stepHours = grid.height() > kLeastHeightForMore ? 3 : 6;
    for (int hour = 0; hour < kHoursInColumn; hour += stepHours) {
        const double y = grid.top() + grid.height() * hour / kHoursInColumn;
        const QRectF label(rect.left(), y - 4, grid.left() - rect.left() - 6, 16);
        painter.drawText(label, Qt::AlignRight, QTime(hour, 0).toString("HH:mm"));
    }
}

/// Every day where there is room or there are few, and otherwise Mondays.
void labelDays(QPainter& painter, const HeatMap& map, const QRect& rect) {
    constexpr double kLabelWidth = 72;
    constexpr double kToBaseline = 15;
    constexpr int kFewDays = 7;
    const QRectF grid = gridOf(rect);
    double labelledUntil = 0;
    for (const HourCell& cell : map.cells) {
        const QRectF box = map.boxOf(cell, rect);
        const bool labelsEveryDay = box.width() >= std::min(kLabelWidth, grid.width() / kFewDays);
        if (box.left() < labelledUntil || (!labelsEveryDay && cell.date.dayOfWeek() != Qt::Monday))
            continue;
        painter.drawText(QPointF(box.left(), grid.bottom() + kToBaseline), QLocale().toString(cell.date, "ddd d MMM"));
        labelledUntil = box.left() + std::max(kLabelWidth, box.width());
    }
}

/// Leaves a gap to the next cell, where there is room for one.
double withoutGap(double length) {
    return length > kLeastRoomyCell ? length - 1 : length;
}

} // namespace

QRectF HeatMap::boxOf(const HourCell& cell, const QRect& rect) const {
    const QRectF grid = gridOf(rect);
    const auto days = static_cast<double>(cells.front().date.daysTo(cells.back().date) + 1);
    const auto day = static_cast<double>(cells.front().date.daysTo(cell.date));
    const auto corner = [&](double across, int down) {
        return QPointF(std::round(grid.left() + grid.width() * across / days),
                       std::round(grid.top() + grid.height() * down / kHoursInColumn));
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
    const Pane heading = look.heatByStage ? stageHeading(*this) : peakHeading(colors);
    Legend(heading, grid.width(), false).paint(painter, {grid.left(), static_cast<double>(rect.top())}, colors);
    painter.setFont(uiFont(11));
    painter.setPen(colors.muted);
    labelHours(painter, rect);
    labelDays(painter, *this, rect);
    std::vector<const HourCell*> order;
    for (const HourCell& cell : cells) {
        if (isKnown(cell.values.peakPct))
            order.push_back(&cell);
    }
    // Where days share a pixel, the worst goes on top.
    std::ranges::stable_sort(order, {}, [this](const HourCell* c) {
        return look.heatByStage ? static_cast<double>(c->values.worstStage()) : c->values.peakPct;
    });
    for (const HourCell* cell : order) {
        QRectF box = boxOf(*cell, rect);
        box.setSize({std::max(1.0, withoutGap(box.width())), withoutGap(box.height())});
        const Stage stage = cell->values.worstStage();
        painter.fillRect(box, look.heatByStage ? heatOf(stage, colors) : heatOf(cell->values.peakPct, colors));
        if (isThrottled(stage) && box.width() > kLeastRoomyCell) // A dot, so that colour is not the only cue.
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
    const Readout readout{.at = cell->range.start,
                          .title = format::shortTime(cell->range.start, map_.look.zone),
                          .note = stageName(cell->values.worstStage()),
                          .lines = {{.name = tr("Peak"), .value = format::percent(cell->values.peakPct)},
                                    {.name = tr("Average"), .value = format::percent(cell->values.meanPct())}}};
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
