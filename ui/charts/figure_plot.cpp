#include "ui/charts/figure_plot.h"

#include "core/model/error.h"
#include "ui/charts/annotations.h"
#include "ui/charts/axis_ticks.h"
#include "ui/charts/note_marks.h"
#include "ui/theme/theme.h"

namespace headroom {
namespace {

constexpr int kRibbonHeight = 18;
constexpr int kRibbonGap = 2;
constexpr int kTimeAxisHeight = 22;
constexpr int kSlotMargin = 6;
constexpr int kLeastPaneHeight = 8;
/// In a lower chart the ribbon has no legend, and the panes move together.
constexpr int kLeastRoomyHeight = 400;
constexpr int kPixelsPerTimeTick = 80;
constexpr double kLineWidth = 1.6;
constexpr double kSpreadAlpha = 0.4;

class PaintedLayer final : public QCPLayerable {
public:
    PaintedLayer(QCustomPlot* plot, const QString& layer, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layer), paint_(std::move(paint)) {}

private:
    void applyDefaultAntialiasingHint(QCPPainter*) const override {}
    void draw(QCPPainter* painter) override { paint_(*painter); }

    std::function<void(QPainter&)> paint_;
};

void setTicks(QCPAxis* axis, const std::vector<Tick>& ticks) {
    QMap<double, QString> labels;
    for (const Tick& tick : ticks)
        labels.insert(tick.position, tick.label);
    qSharedPointerCast<QCPAxisTickerText>(axis->ticker())->setTicks(labels);
}

void styleAxis(QCPAxis* axis, const Colors& colors) {
    axis->setTickLabelColor(colors.muted);
    axis->grid()->setPen(QPen(colors.grid, 1));
    axis->grid()->setZeroLinePen(QPen(colors.border, 1));
}

} // namespace

FigurePlot::FigurePlot(bool onScreen, QWidget* parent) : QCustomPlot(parent), onScreen_(onScreen) {
    plotLayout()->clear();
    plotLayout()->setRowSpacing(0);
    setNotAntialiasedElements(QCP::aeAll);
    // The plot owns its layerables.
    new PaintedLayer(this, "main", [this](QPainter& painter) { paintData(painter); });
    if (!onScreen)
        return;
    // One opaque buffer is copied to the screen. Blending QCustomPlot's two is a fifth of a frame at scale 2.
    new PaintedLayer(this, "background", [this](QPainter& painter) {
        painter.setClipping(false); // QCustomPlot's clip leaves out the last row.
        painter.fillRect(viewport().adjusted(0, 0, 1, 1), mBackgroundBrush);
    });
    layer("overlay")->setMode(QCPLayer::lmLogical);
    // QCustomPlot sets this. What lies behind must be painted when a chart fades, or its buffer is a pixel short.
    setAttribute(Qt::WA_OpaquePaintEvent, false);
}

void FigurePlot::paintEvent(QPaintEvent*) {
    QCPPainter painter(this);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    for (const auto& buffer : std::as_const(mPaintBuffers))
        buffer->draw(&painter);
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    if (overlay_ && !slots_.empty())
        overlay_(painter);
}

void FigurePlot::makeSlots(std::size_t count) {
    if (count == slots_.size())
        return;
    plotLayout()->clear();
    slots_ = std::vector<Slot>(count);
    for (Slot& slot : slots_) {
        slot.rect = new QCPAxisRect(this);
        plotLayout()->addElement(plotLayout()->rowCount(), 0, slot.rect);
        slot.rect->setAutoMargins(QCP::msNone);
        slot.rect->setSizeConstraintRect(QCPLayoutElement::scrOuterRect);
        for (QCPAxis* axis : slot.rect->axes()) {
            axis->setTicker(QSharedPointer<QCPAxisTickerText>::create());
            axis->setTickLabelFont(uiFont(11));
            axis->setBasePen(Qt::NoPen);
            axis->setTickPen(Qt::NoPen);
            axis->setSubTicks(false);
            axis->setTickLabelPadding(5);
            axis->grid()->setLayer("grid");
            axis->setLayer("axes");
        }
    }
}

void FigurePlot::setFigure(Figure figure) {
    figure_ = std::move(figure);
    setBackground(figure_.look.colors.surface);
    makeSlots(figure_.panes.size() + (figure_.hasRibbon ? 1 : 0));
    auto slot = slots_.begin();
    if (figure_.hasRibbon) {
        slot->pane = nullptr;
        slot->heading = ribbonHeading(figure_);
        ++slot;
    }
    for (Pane& pane : figure_.panes) {
        slot->pane = &pane;
        slot->axes = ValueAxes::of(pane, figure_.look.scale);
        pane.isLogarithmic = slot->axes.logarithmic;
        ++slot;
    }
    for (Slot& each : slots_)
        each.legend.reset();
}

void FigurePlot::arrangeSlot(Slot& slot, int width, bool roomy, bool isLast) {
    const bool isRibbon = slot.isRibbon();
    int top = kSlotMargin;
    if (!isRibbon || roomy)
        top = slot.legend.emplace(isRibbon ? slot.heading : *slot.pane, width - 2 * kSideMargin, onScreen_).height();
    else
        slot.legend.reset();
    const int gapBelow = roomy && !isRibbon ? kSlotMargin : 1;
    slot.rect->setMargins({kSideMargin, top, kSideMargin, isLast ? kTimeAxisHeight : gapBelow});

    QCPAxis* left = slot.rect->axis(QCPAxis::atLeft);
    left->setVisible(!isRibbon && slot.axes.usesLeft);
    left->setScaleType(slot.axes.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    left->setRange(slot.axes.low, slot.axes.high);
    slot.rect->axis(QCPAxis::atRight)->setVisible(!isRibbon && slot.axes.usesRight);
    slot.rect->axis(QCPAxis::atRight)->setRange(slot.axes.rightLow, slot.axes.rightHigh);
    QCPAxis* time = slot.rect->axis(QCPAxis::atBottom);
    time->setVisible(!isRibbon);
    time->setTickLabels(isLast);
    time->setRange(indexOf(figure_.range.start), indexOf(figure_.range.end));
    for (QCPAxis* axis : slot.rect->axes())
        styleAxis(axis, figure_.look.colors);
}

void FigurePlot::arrange(QSize size) {
    const bool roomy = !onScreen_ || size.height() >= kLeastRoomyHeight;
    const int ribbonsHeight = figure_.ribbonNames.size() > 1 ? 2 * kRibbonHeight + kRibbonGap : kRibbonHeight;
    double weights = 0;
    int roomForPanes = size.height();
    for (Slot& slot : slots_) {
        const bool isLast = &slot == &slots_.back();
        arrangeSlot(slot, size.width(), roomy, isLast);
        roomForPanes -= slot.marginsHeight();
        if (slot.isRibbon())
            roomForPanes -= ribbonsHeight;
        else
            weights += slot.pane->weight;
    }
    const int mostTimeTicks = (size.width() - 2 * kSideMargin) / kPixelsPerTimeTick;
    const auto ticksOf = figure_.hasBarForEachMonth ? midMonthTicks : timeTicks;
    const std::vector<Tick> ticks = ticksOf(figure_.range, figure_.look.zone, mostTimeTicks);
    for (std::size_t row = 0; row < slots_.size(); ++row) {
        const Slot& slot = slots_[row];
        int height = ribbonsHeight;
        if (!slot.isRibbon()) {
            height = std::max(kLeastPaneHeight, static_cast<int>(roomForPanes * slot.pane->weight / weights));
            setTicks(slot.rect->axis(QCPAxis::atBottom), ticks);
            setValueTicks(slot, height);
        }
        slot.rect->setMinimumSize(1, 1);
        plotLayout()->setRowStretchFactor(static_cast<int>(row), height + slot.marginsHeight());
    }
}

void FigurePlot::setValueTicks(const Slot& slot, int height) {
    constexpr int kPixelsPerTick = 21;
    constexpr int kFewestTicks = 2;
    constexpr int kMostTicks = 7;
    constexpr double kTickLabelHeight = 12;
    const ValueAxes& axes = slot.axes;
    const int most = std::clamp(height / kPixelsPerTick, kFewestTicks, kMostTicks);
    std::vector<Tick> left = valueTicks(axes.low, axes.high, axes.logarithmic, most, slot.pane->suffix);
    if (slot.pane->hasLimit && !axes.logarithmic) {
        // 100% is always labelled, in place of any tick that would touch it.
        std::erase_if(left, [&](const Tick& tick) {
            return std::abs(tick.position - 100) / axes.high * height < kTickLabelHeight;
        });
        left.push_back({.position = 100, .label = "100%"});
    }
    setTicks(slot.rect->axis(QCPAxis::atLeft), left);
    const int mostAboveZero = std::max(kFewestTicks, static_cast<int>(most * axes.high / (axes.high - axes.low)));
    setTicks(slot.rect->axis(QCPAxis::atRight),
             valueTicks(0, axes.rightHigh, false, mostAboveZero, slot.pane->rightSuffix));
}

void FigurePlot::paintData(QPainter& painter) const {
    for (const Slot& slot : slots_) {
        const Canvas canvas(painter, slot.rect->rect(), figure_.range);
        if (slot.legend)
            slot.legend->paint(painter, QPointF(kSideMargin, slot.rect->outerRect().top()), figure_.look.colors);
        if (slot.isRibbon())
            paintRibbons(canvas, slot);
        else
            paintPane(canvas, slot);
    }
}

void FigurePlot::paintRibbons(const Canvas& canvas, const Slot& slot) const {
    constexpr int kNameGap = 5;
    QPainter& painter = canvas.painter();
    QRectF row(canvas.rect().topLeft(), QSizeF(canvas.rect().width(), kRibbonHeight));
    const auto paintRow = [&](const QString& name, const std::vector<StageSpan>& stages, std::span<const Gap> gaps) {
        paintRibbon(Canvas(painter, row, figure_.range), figure_.look.colors, stages, gaps);
        painter.setFont(uiFont(11));
        painter.setPen(figure_.look.colors.muted);
        painter.drawText(QRectF(0, row.top(), kSideMargin - kNameGap, row.height()), Qt::AlignRight | Qt::AlignVCenter,
                         name);
        row.translate(0, kRibbonHeight + kRibbonGap);
    };
    const QString titleUnlessInLegend = slot.legend ? QString() : slot.heading.title;
    paintRow(figure_.ribbonNames.value(0, titleUnlessInLegend), figure_.stages, figure_.gaps);
    if (figure_.ribbonNames.size() > 1)
        paintRow(figure_.ribbonNames[1], figure_.otherStages, {});
}

void FigurePlot::paintPane(const Canvas& canvas, const Slot& slot) const {
    QPainter& painter = canvas.painter();
    const Colors& colors = figure_.look.colors;
    const auto scaleOf = [&](bool right) {
        // QCustomPlot's bottom is the last row of pixels; a canvas's is the edge below it.
        return [axis = slot.rect->axis(right ? QCPAxis::atRight : QCPAxis::atLeft)](double value) {
            return axis->coordToPixel(value) + 1;
        };
    };
    paintGaps(canvas, figure_);
    for (const Series& series : slot.pane->series) {
        const Canvas::ValueScale y = scaleOf(series.onRightAxis);
        if (series.style == Series::Style::Area) {
            canvas.fillArea(series.marks, y, series.color);
        } else if (series.style == Series::Style::Band) {
            canvas.fillSpread(series.marks, y, series.color);
        } else if (series.style == Series::Style::Hairline) {
            canvas.stroke(series.marks, y, series.color, 1);
        } else if (!series.onRightAxis || slot.axes.usesRight) {
            canvas.fillSpread(series.marks, y, withAlpha(series.color, kSpreadAlpha));
            canvas.stroke(series.marks, y, series.color, kLineWidth);
        }
    }
    const auto leftScale = [axis = slot.rect->axis(QCPAxis::atLeft)](double value) {
        return axis->coordToPixel(value);
    };
    if (slot.pane->hasLimit)
        paintLimit(canvas, std::round(leftScale(100)), colors);
    painter.setFont(uiFont(12));
    painter.setPen(colors.muted);
    painter.drawText(canvas.rect(), Qt::AlignCenter, slot.pane->emptyNote);
    paintTags(canvas, *slot.pane, leftScale, colors);
    paintBarLabels(canvas, *slot.pane, leftScale, colors);
    const bool isTopPane = slot.pane == &figure_.panes.front();
    paintMarkers(canvas, figure_, isTopPane);
    paintNotes(canvas, figure_, isTopPane);
}

TimeScale FigurePlot::timeScale() const {
    const QRectF rect = dataRect();
    return {.range = figure_.range, .left = rect.left(), .width = rect.width()};
}

QRect FigurePlot::paneRect(int pane) const {
    const int slot = figure_.hasRibbon ? pane + 1 : pane;
    return slots_.at(static_cast<std::size_t>(slot)).rect->rect();
}

QRect FigurePlot::dataRect() const {
    return slots_.empty() ? QRect(0, 0, 1, 1) : slots_.front().rect->rect() | slots_.back().rect->rect();
}

std::vector<QRect> FigurePlot::dataRects() const {
    std::vector<QRect> rects;
    std::ranges::transform(slots_, std::back_inserter(rects), [](const Slot& slot) { return slot.rect->rect(); });
    return rects;
}

int FigurePlot::paneAt(double y) const {
    int pane = figure_.hasRibbon ? kRibbonPane : 0;
    for (std::size_t i = 1; i < slots_.size() && y >= slots_[i].rect->outerRect().top(); ++i)
        ++pane;
    return pane;
}

FigurePlot::LegendHit FigurePlot::legendAt(QPointF point) const {
    for (const Slot& slot : slots_) {
        const QPointF local = point - QPointF(kSideMargin, slot.rect->outerRect().top());
        if (const Legend::Entry* entry = slot.legend ? slot.legend->entryAt(local) : nullptr)
            return {.pane = slot.isRibbon() ? &slot.heading : slot.pane, .series = entry->series};
    }
    return {};
}

} // namespace headroom
