#include "ui/charts/figure_plot.h"

#include "core/model/error.h"
#include "ui/charts/annotations.h"
#include "ui/charts/axis_ticks.h"
#include "ui/theme/theme.h"

#include <ranges>

namespace headroom {
namespace {

constexpr int kRibbonHeight = 18;
constexpr int kTimeAxisHeight = 22;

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

/// The ribbon's heading is a legend of the stages in view.
Pane ribbonHeading(const Figure& figure) {
    Pane heading{Text::tr("Stage"), Text::tr("effect on users"),
                 Text::tr("The worst stage at each time. The taller the band, the worse it was for users.")};
    for (std::size_t index = 0; index < kStageCount; ++index) {
        const auto stage = static_cast<Stage>(index);
        const auto isIt = [=](const StageSpan& span) { return span.stage == stage; };
        if (std::ranges::any_of(figure.stages, isIt) || std::ranges::any_of(figure.otherStages, isIt))
            heading.series.push_back({{}, stageName(stage), stageEffect(stage), figure.look.colors.stage(stage)});
    }
    for (const GapKind kind : {GapKind::Paused, GapKind::Lost}) {
        if (std::ranges::find(figure.gaps, kind, &Gap::kind) != figure.gaps.end())
            heading.series.push_back({{}, gapName(kind), {}, gapColor(kind, figure.look.colors)});
    }
    return heading;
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
    slots_.assign(count, {});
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
        slot++->heading = ribbonHeading(figure_);
    }
    for (Pane& pane : figure_.panes) {
        slot->pane = &pane;
        slot->axes = ValueAxes::of(pane, figure_.look.scale);
        if (const QString note = Text::tr(", log scale"); slot++->axes.logarithmic && !pane.unit.endsWith(note))
            pane.unit += note;
    }
    for (Slot& each : slots_)
        each.legend.reset();
}

void FigurePlot::arrangeSlot(Slot& slot, int width, bool roomy, bool isLast) {
    const bool isRibbon = slot.pane == nullptr;
    slot.legend.reset();
    if (!isRibbon || roomy)
        slot.legend.emplace(isRibbon ? slot.heading : *slot.pane, width - 2 * kSideMargin, onScreen_);
    const int top = slot.legend ? slot.legend->height() : 6;
    slot.rect->setMargins({kSideMargin, top, kSideMargin, isLast ? kTimeAxisHeight : roomy && !isRibbon ? 6 : 1});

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
    const bool roomy = !onScreen_ || size.height() >= 400;
    const int ribbonsHeight = figure_.ribbonNames.size() > 1 ? 2 * kRibbonHeight + 2 : kRibbonHeight;
    double weights = 0;
    int room = size.height();
    for (Slot& slot : slots_) {
        arrangeSlot(slot, size.width(), roomy, &slot == &slots_.back());
        room -= slot.rect->margins().top() + slot.rect->margins().bottom() + (slot.pane != nullptr ? 0 : ribbonsHeight);
        weights += slot.pane != nullptr ? slot.pane->weight : 0;
    }
    const auto ticks = timeTicks(figure_.range, figure_.look.zone, (size.width() - 2 * kSideMargin) / 80);
    for (int row = 0; Slot & slot : slots_) {
        const int height =
            slot.pane != nullptr ? std::max(8, static_cast<int>(room * slot.pane->weight / weights)) : ribbonsHeight;
        const int outer = height + slot.rect->margins().top() + slot.rect->margins().bottom();
        slot.rect->setMinimumSize(1, 1);
        plotLayout()->setRowStretchFactor(row++, outer);
        if (slot.pane == nullptr)
            continue;
        const ValueAxes& axes = slot.axes;
        const int most = std::clamp(height / 21, 2, 7);
        setTicks(slot.rect->axis(QCPAxis::atBottom), ticks);
        auto leftTicks = valueTicks(axes.low, axes.high, axes.logarithmic, most, slot.pane->suffix);
        if (slot.pane->hasLimit && !axes.logarithmic) {
            // 100% is always labelled, in place of any tick that would touch it.
            std::erase_if(leftTicks,
                          [&](const Tick& tick) { return std::abs(tick.position - 100) / axes.high * height < 12; });
            leftTicks.push_back({100, "100%"});
        }
        setTicks(slot.rect->axis(QCPAxis::atLeft), leftTicks);
        const int mostRight = std::max(2, static_cast<int>(most * axes.high / (axes.high - axes.low)));
        setTicks(slot.rect->axis(QCPAxis::atRight),
                 valueTicks(0, axes.rightHigh, false, mostRight, slot.pane->rightSuffix));
    }
}

void FigurePlot::paintData(QPainter& painter) const {
    for (const Slot& slot : slots_) {
        const Canvas canvas(painter, slot.rect->rect(), figure_.range);
        if (slot.legend)
            slot.legend->paint(painter, QPointF(kSideMargin, slot.rect->outerRect().top()), figure_.look.colors);
        if (slot.pane != nullptr) {
            paintPane(canvas, slot);
            continue;
        }
        const QStringList names = figure_.ribbonNames.isEmpty()
                                      ? QStringList{slot.legend ? QString() : slot.heading.title}
                                      : figure_.ribbonNames;
        QRectF row(canvas.rect().topLeft(), QSizeF(canvas.rect().width(), kRibbonHeight));
        for (const QString& name : names) {
            const bool isFirst = &name == names.data();
            paintRibbon({painter, row, figure_.range}, figure_.look.colors,
                        isFirst ? figure_.stages : figure_.otherStages,
                        std::span(figure_.gaps).first(isFirst ? figure_.gaps.size() : 0));
            painter.setFont(uiFont(11));
            painter.setPen(figure_.look.colors.muted);
            painter.drawText(QRectF(0, row.top(), kSideMargin - 5, row.height()), Qt::AlignRight | Qt::AlignVCenter,
                             name);
            row.translate(0, kRibbonHeight + 2);
        }
    }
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
        } else if (series.style == Series::Style::Hairline) {
            canvas.stroke(series.marks, y, series.color, 1);
        } else if (!series.onRightAxis || slot.axes.usesRight) {
            canvas.fillSpread(series.marks, y, withAlpha(series.color, 0.4));
            canvas.stroke(series.marks, y, series.color, 1.6);
        }
    }
    const QRectF& rect = canvas.rect();
    if (slot.pane->hasLimit) {
        const double y = std::round(scaleOf(false)(100)) - 1;
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setPen(QPen(withAlpha(colors.surface, 0.7), 1)); // Keeps the dashes clear over any fill.
        painter.drawLine(QLineF(rect.left(), y, rect.right(), y));
        painter.setPen(QPen(colors.text, 1, Qt::DashLine));
        painter.drawLine(QLineF(rect.left(), y, rect.right(), y));
    }
    painter.setFont(uiFont(12));
    painter.setPen(colors.muted);
    painter.drawText(rect, Qt::AlignCenter, slot.pane->emptyNote);
    paintTags(canvas, slot);
    paintMarkers(canvas, figure_, slot.pane == figure_.panes.data());
}

void FigurePlot::paintTags(const Canvas& canvas, const Slot& slot) const {
    constexpr double kHeight = 12;
    struct Tag {
        double y;
        QString text;
        QColor color;
    };
    const QCPAxis* axis = slot.rect->axis(QCPAxis::atLeft);
    const QRectF& rect = canvas.rect();
    std::vector<Tag> tags;

    for (const Series& series : slot.pane->series) {
        if (!series.tag.isEmpty() && !series.marks.empty())
            tags.push_back({axis->coordToPixel(series.marks.back().high), series.tag, series.color});
    }
    // Pushed apart: up from the bottom, then down from the top.
    std::ranges::stable_sort(tags, {}, &Tag::y);
    for (double floor = rect.bottom() - kHeight / 2; Tag & tag : tags | std::views::reverse)
        floor = (tag.y = std::min(tag.y, floor)) - kHeight;
    canvas.painter().setFont(uiFont(11, QFont::Medium));
    for (double ceiling = rect.top() - kHeight / 2; Tag & tag : tags) {
        ceiling = (tag.y = std::max(tag.y, ceiling)) + kHeight;
        canvas.painter().setPen(mixed(tag.color, figure_.look.colors.text, 0.2));
        canvas.painter().drawText(QPointF(rect.right() + 6, tag.y + 4), tag.text);
    }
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
    int pane = figure_.hasRibbon ? -1 : 0;
    for (std::size_t i = 1; i < slots_.size() && y >= slots_[i].rect->outerRect().top(); ++i)
        ++pane;
    return pane;
}

FigurePlot::LegendHit FigurePlot::legendAt(QPointF point) const {
    for (const Slot& slot : slots_) {
        const QPointF local = point - QPointF(kSideMargin, slot.rect->outerRect().top());
        if (const Legend::Entry* entry = slot.legend ? slot.legend->entryAt(local) : nullptr)
            return {slot.pane != nullptr ? slot.pane : &slot.heading, entry->series};
    }
    return {};
}

} // namespace headroom
