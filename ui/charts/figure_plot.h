#pragma once

#include "ui/charts/canvas.h"
#include "ui/charts/legend.h"
#include "ui/charts/value_axes.h"

#include <qcustomplot.h>

namespace headroom {

/// The one renderer of a Figure, for the screen, images and reports. QCustomPlot lays out and draws the axes and keeps
/// the buffer; the series are already reduced to the pixels, so they are drawn here and not by its graphs, whose
/// sampling can hide a peak or bridge a gap.
class FigurePlot : public QCustomPlot {
public:
    /// The room left and right of the panes. It is fixed, so that charts line up and hold still in a pan.
    static constexpr int kSideMargin = 58;

    struct LegendHit {
        const Pane* pane = nullptr;
        const Series* series = nullptr;
    };

    /// On screen, legends also list the hidden series, to switch them on again.
    FigurePlot(bool onScreen, QWidget* parent);

    void setFigure(Figure figure);
    const Figure& figure() const { return figure_; }
    /// Lays the figure out for a size. Call it before drawing.
    void arrange(QSize size);
    /// Draws over the buffered figure, so that `update` renews it without drawing the rest again.
    void setOverlay(std::function<void(QPainter&)> paint) { overlay_ = std::move(paint); }

    /// The ribbon and all panes.
    QRect dataRect() const;
    /// Each of them alone, without the headings between.
    std::vector<QRect> dataRects() const;
    TimeScale timeScale() const;
    /// The pane at a height, or kRibbonPane.
    int paneAt(double y) const;
    QRect paneRect(int pane) const;
    LegendHit legendAt(QPointF point) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// An axis rect with what it shows: the ribbon or a pane.
    struct Slot {
        QCPAxisRect* rect = nullptr;
        /// Only the ribbon's.
        Pane heading;
        const Pane* pane = nullptr;
        ValueAxes axes;
        std::optional<Legend> legend;

        bool isRibbon() const { return pane == nullptr; }
        int marginsHeight() const { return rect->margins().top() + rect->margins().bottom(); }
    };

    void makeSlots(std::size_t count);
    void arrangeSlot(Slot& slot, int width, bool roomy, bool isLast);
    static void setValueTicks(const Slot& slot, int height);
    void paintData(QPainter& painter) const;
    void paintPane(const Canvas& canvas, const Slot& slot) const;
    void paintRibbons(const Canvas& canvas, const Slot& slot) const;

    bool onScreen_;
    Figure figure_;
    std::vector<Slot> slots_;
    std::function<void(QPainter&)> overlay_;
};

} // namespace headroom
