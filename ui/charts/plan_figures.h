#pragma once

#include "core/planning/recovery_text.h"
#include "ui/charts/figure.h"
#include "ui/charts/picture.h"

namespace headroom {

/// The three charts of a course, with the other's stages in a second ribbon and its figures as thin lines.
Figure comparisonFigure(const Comparison& compared, const Look& look);

/// The 10-minute line ahead: under each remedy while the capacity is throttling, and otherwise with a job on top.
Figure outlookFigure(const Outlook& outlook, const WaysAhead& ways, const Look& look, int width);

/// The same, for export.
Picture replayPicture(const History& history, TimeRange range, const Look& look, int width);
Picture recoveryPicture(const History& history, TimeRange range, const Look& look, int width);
Picture changePicture(const History& history, TimeRange range, const Look& look, int width);

} // namespace headroom
