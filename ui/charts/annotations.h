#pragma once

#include "ui/charts/canvas.h"

namespace headroom {

/// Each stage has its own height as well as its colour, and its name where there is room.
void paintRibbon(const Canvas& canvas, const Colors& colors, std::vector<StageSpan> spans, std::span<const Gap> gaps);
/// Behind a pane's series: paused time is hatched, and lost time shaded.
void paintGaps(const Canvas& canvas, const Figure& figure);
/// Resizes as dotted lines, and pause spikes as triangles on the time axis.
void paintMarkers(const Canvas& canvas, const Figure& figure, bool labelled);
/// The series' tags, right of the pane and pushed apart.
void paintTags(const Canvas& canvas, const Pane& pane, const Canvas::ValueScale& y, const Colors& colors);
/// Those that fit their bar's width.
void paintBarLabels(const Canvas& canvas, const Pane& pane, const Canvas::ValueScale& y, const Colors& colors);
/// A dashed line across the pane.
void paintLimit(const Canvas& canvas, double y, const Colors& colors);
/// The card beside the crosshair, kept inside `bounds`.
void paintReadout(QPainter& painter, const Readout& readout, QPointF pointer, const QRectF& bounds,
                  const Colors& colors);

/// A legend of the stages and gaps in view.
Pane ribbonHeading(const Figure& figure);

QString gapName(GapKind kind);
QColor gapColor(GapKind kind, const Colors& colors);

} // namespace headroom
