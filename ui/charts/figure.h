#pragma once

#include "ui/theme/look.h"

#include <span>
#include <vector>

namespace headroom {

/// A series' extremes over one column.
struct Mark {
    TimeRange range;
    float low = 0;
    float high = 0;
};

struct Series {
    enum class Style : std::uint8_t {
        /// Filled from zero to `high`. A stack lists its tallest layer first.
        Area,
        /// Through `high`, with the band down to `low` shaded.
        Line,
        Hairline,
        /// Shaded from `low` to `high`, without a line.
        Band,
    };

    /// What `Look::hidden` knows it by. Without one it cannot be hidden.
    QString key{};
    QString name{};
    QString help{};
    QColor color{};
    Style style = Style::Area;
    /// Written beside the line's end, so that colour is not the only cue.
    QString tag{};
    bool onRightAxis = false;
    bool hidden = false;
    std::vector<Mark> marks{};

    /// Does nothing for an unknown value, or a hidden series.
    void add(TimeRange range, double low, double high) {
        if (!hidden && isKnown(high))
            marks.push_back(
                {.range = range, .low = static_cast<float>(knownOr(low, high)), .high = static_cast<float>(high)});
    }
};

/// A series that is hidden if `look` says so.
inline Series seriesOf(const Look& look, Series series) {
    series.hidden = look.hidden.contains(series.key);
    return series;
}

/// Adds a column to a stack. Layers and their amounts go from the bottom up, and hidden layers take no room.
inline void stackOn(std::span<Series> layers, TimeRange range, std::span<const double> amounts) {
    double below = 0;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        if (layers[layer].hidden)
            continue;
        layers[layer].add(range, below, below + amounts[layer]);
        below += amounts[layer];
    }
}

/// Text above a bar.
struct BarLabel {
    TimeRange range;
    double height = 0;
    QString text;
};

struct Pane {
    QString title{};
    QString unit{};
    QString help{};
    /// After each tick label, such as "%".
    QString suffix{};
    QString rightSuffix{};
    /// Keeps 100% in view, and draws it.
    bool hasLimit = false;
    /// Its height, relative to the other panes'.
    double weight = 1;
    /// In drawing order.
    std::vector<Series> series{};
    /// Shown in place of series that have nothing to draw.
    QString emptyNote{};
    /// Whether each area's `low` is the top of the layer below it.
    bool stacked = false;
    std::vector<BarLabel> labels{};
    /// Set when it is plotted, since an automatic scale depends on what is shown.
    bool isLogarithmic = false;
};

/// A pane in percent that keeps 100% in view.
inline Pane percentPane(Pane pane) {
    pane.suffix = "%";
    pane.hasLimit = true;
    return pane;
}

/// In place of a pane's index.
inline constexpr int kRibbonPane = -1;

struct StageSpan {
    TimeRange range;
    Stage stage = Stage::Unknown;
};

struct Marker {
    enum class Kind : std::uint8_t { Resize, PauseSpike };

    Timepoint at;
    Kind kind = Kind::Resize;
    QString label;
};

/// Panes over one time axis: all that the renderer needs, as plain data that any thread can build.
struct Figure {
    Look look{};
    TimeRange range{};
    std::vector<Pane> panes{};
    bool hasRibbon = false;
    std::vector<StageSpan> stages{};
    std::vector<Gap> gaps{};
    /// In time order.
    std::vector<Marker> markers{};
    /// In time order.
    std::vector<Note> notes{};
    /// With two, they name the ribbon and a second one below it, which shows `otherStages`.
    QStringList ribbonNames{};
    std::vector<StageSpan> otherStages{};
    bool hasBarForEachMonth = false;
};

/// The values at one timepoint, shown beside the crosshair.
struct Readout {
    struct Line {
        QColor color{};
        QString name;
        QString value;
    };

    Timepoint at{};
    QString title{};
    QString note{};
    std::vector<Line> lines{};
};

} // namespace headroom
