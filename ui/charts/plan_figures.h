#pragma once

#include "core/history/history.h"
#include "core/planning/course.h"
#include "core/planning/outlook.h"
#include "ui/charts/figure.h"
#include "ui/charts/picture.h"

namespace headroom {

/// Two courses of one range, to compare.
struct Comparison {
    QString name;
    Course course;
    /// Empty when there is nothing to compare with.
    QString otherName{};
    Course other{};
};

/// The three charts of a course, with the other's stages in a second ribbon and its figures as thin lines.
Figure comparisonFigure(const Comparison& compared, const Look& look);

/// The size that `look` asks for, against what was recorded.
Comparison compareReplay(const History& history, TimeRange range, const Look& look, int width,
                         const std::stop_token& stop = {});
double replaySizeCu(const Capacity& capacity, const PlanChoices& plan);

/// The timepoint that `plan` asks for, and what lies ahead of it.
Outlook outlookOf(const History& history, const PlanChoices& plan, const std::stop_token& stop = {});

/// The 10-minute line ahead: under each remedy while the capacity is throttling, and otherwise with a job on top.
Figure outlookFigure(const Outlook& outlook, const QString& sku, const Look& look, int width);

/// The same, for export.
Picture replayPicture(const History& history, TimeRange range, const Look& look, int width);
Picture recoveryPicture(const History& history, TimeRange range, const Look& look, int width);
Picture changePicture(const History& history, TimeRange range, const Look& look, int width);

} // namespace headroom
