#pragma once

#include "ui/charts/canvas.h"

#include <QWidget>

namespace headroom {

class FigurePlot;

/// Shows a Figure and turns the mouse into requests. It changes no range or selection itself.
class ChartView : public QWidget {
    Q_OBJECT

public:
    /// What is under the pointer.
    struct Spot {
        /// The timepoints within a few pixels.
        TimeRange nearby;
        Timepoint at;
        /// An index, or kRibbonPane.
        int pane = 0;
        bool onMarker = false;
    };

    /// Where a context menu was asked for.
    struct MenuRequest {
        Timepoint at;
        /// Those that are drawn there.
        std::vector<Note> notes;
        QPoint onScreen;
    };

    explicit ChartView(QWidget* parent = nullptr);

    void setFigure(Figure figure);
    const Figure& figure() const;
    void setSelection(TimeRange selection);
    /// Ignored unless the pointer is still over the panes.
    void setReadout(Readout readout);
    const std::optional<Readout>& readout() const { return readout_; }

    /// The width that a figure's time range gets.
    int dataWidth() const;
    TimeScale timeScale() const;
    QRect paneRect(int pane) const;
    /// The series whose legend entry is at a point.
    const Series* legendSeriesAt(QPointF point) const;

signals:
    void hovered(const headroom::ChartView::Spot& spot);
    void picked(const headroom::ChartView::Spot& spot);
    void zoomDragged(headroom::TimeRange range);
    void selectionDragged(headroom::TimeRange range);
    /// `begins` is true for the first step of a drag.
    void panned(headroom::Timepoint start, bool begins);
    /// `factor` scales the range's length, around the point at `anchor`, a share of its width.
    void wheelZoomed(double factor, double anchor);
    void hiddenChanged(const QSet<QString>& hidden);
    void dataWidthChanged();
    void menuWanted(const headroom::ChartView::MenuRequest& request);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Drag {
        enum class Kind : std::uint8_t { Zoom, Select, Pan };

        Kind kind = Kind::Zoom;
        double fromX = 0;
        double toX = 0;
        TimeScale scale;
        bool moved = false;

        static Kind kindOf(const QMouseEvent& press);
        TimeRange range() const;
    };

    void redraw();
    void paintOverlay(QPainter& painter) const;
    QString helpAt(QPointF point) const;
    bool isOverData(QPointF point) const;
    Spot spotAt(QPointF point) const;
    std::vector<Note> notesAt(double x) const;
    void hoverAt(std::optional<QPointF> point);
    void isolate(const Pane& pane, const Series& series);

    FigurePlot* plot_;
    TimeRange selection_;
    std::optional<Readout> readout_;
    std::optional<QPointF> pointer_;
    std::optional<Drag> drag_;
    /// What was hidden before the last click on a legend, which may turn out to be half of a double click.
    QSet<QString> hiddenBeforeClick_;
};

} // namespace headroom
