#pragma once

#include "core/planning/cheapest/load_move.h"
#include "core/results/recovery_results.h"
#include "core/results/replay_results.h"
#include "ui/charts/figure.h"
#include "ui/charts/picture.h"

namespace headroom {

/// The three charts of a played range, with the other's stages in a second ribbon and its figures as thin lines.
Figure comparisonFigure(const Comparison& compared, const Look& look);

/// The 10-minute line ahead: under each remedy while the capacity is throttling, and otherwise with a job on top:
/// the chosen one, or the largest that fits.
Figure forecastFigure(const LoadForecast& forecast, const WaysAhead& ways, std::optional<double> chosenJobCuMs,
                      const Look& look, int width);

/// The utilization under a plan, below its stages and the recorded ones.
/// Without a plan, it is the record.
Figure planFigure(const History& history, const PlanSubject& subject, const std::optional<Plan>& plan, const Look& look,
                  int width);
/// The utilization of each side after a move.
Figure moveFigure(const MoveOutcome& outcome, const Look& look);

/// The same, for export.
Picture planPicture(const History& history, const ChartRequest& request, const std::stop_token& stop);
Picture movePicture(const History& history, const ChartRequest& request, const std::stop_token& stop);
Picture replayPicture(const History& history, const ChartRequest& request, const std::stop_token& stop);
Picture recoveryPicture(const History& history, const ChartRequest& request, const std::stop_token& stop);
Picture changePicture(const History& history, const ChartRequest& request, const std::stop_token& stop);

} // namespace headroom
