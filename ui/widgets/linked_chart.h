#pragma once

#include "ui/charts/chart_view.h"
#include "ui/state/session.h"

namespace headroom {

/// Lets a chart's legend hide series.
void linkLegend(ChartView& chart, ViewState& view);
/// Lets a chart's legend, and unless it has a range of its own its drags and wheel, change the shared view.
void linkGestures(ChartView& chart, ViewState& view, bool followsRange = true);

/// Makes a hover show the drawn values, for a chart that does not show stored timepoints.
void readOutDrawnValues(ChartView& chart);

/// Reads the chosen consumer's line in the background, and lays it over a chart's first pane when it comes.
class FocusOverlay {
public:
    FocusOverlay(Session& session, ChartView& chart) : session_(session), chart_(chart), read_(session.slowReader()) {}

    /// Shows a figure, and then the line over it.
    void show(Figure figure);

private:
    Session& session_;
    ChartView& chart_;
    LatestRead read_;
};

/// A chart that draws one kind of figure of the capacity in view.
class LinkedChart : public ChartView {
    Q_OBJECT

public:
    using Maker = std::function<Figure(const History&, TimeRange, const Look&, int width)>;
    using SlowMaker = std::function<Figure(const History&, TimeRange, const Look&, int width, const std::stop_token&)>;

    LinkedChart(Session& session, const QString& name, const Maker& make, bool followsRange);
    /// For a figure that may read many operations. It follows the range.
    LinkedChart(Session& session, const QString& name, SlowMaker make);

    void refresh();

private:
    LinkedChart(Session& session, const QString& name, SlowMaker make, bool followsRange, StoreReader& reader);

    /// Since the last call.
    bool hasOnlyFocusChanged();
    void showInFocus();

    Session& session_;
    SlowMaker make_;
    /// Then a new focus needs only a new line over it.
    bool isSameInAnyFocus_ = false;
    Figure made_{};
    ReadKey key_;
    Look askedLook_{};
    int askedWidth_ = 0;
    bool followsRange_;
    FocusOverlay overlay_;
    LatestRead read_;
};

} // namespace headroom
