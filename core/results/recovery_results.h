#pragma once

#include "core/planning/recovery.h"
#include "core/results/table.h"

namespace headroom {

/// Throws, saying what to do instead, if the data does not tell what lies ahead.
LoadForecast requireForecast(const History& history, Timepoint at, const std::stop_token& stop = {});

/// "Scale to F128".
QString remedyName(const RecoveryOption& option);
/// A word that stands for it on a chart.
QString remedyTag(const RecoveryOption& option);
/// Empty where there is no usual load to assume.
QString sideEffectsOf(const RecoveryOption& option, LoadForecast::NewWork work, const LoadForecast& forecast);

/// People see the case `shown`, and scripts get both.
Table recoveryTable(const LoadForecast& forecast, std::span<const RecoveryOption> options, LoadForecast::NewWork shown,
                    const Prices& prices);
/// What waiting takes, and the cheapest way to end the throttling at once.
QString recoverySentence(const LoadForecast& forecast, std::span<const RecoveryOption> options,
                         LoadForecast::NewWork work, const Prices& prices);

/// The same with the load that it assumes, and how long waiting takes in the other case.
Conclusion recoveryConclusion(const LoadForecast& forecast, std::span<const RecoveryOption> options,
                              LoadForecast::NewWork work, const Prices& prices);

/// The room in a sentence or two; with a job, whether that fits.
QString roomSentence(const Room& room, std::optional<double> jobCuMs);
/// One row.
Table roomRecord(const LoadForecast& forecast, const Room& room, std::optional<double> jobCuMs);

/// How the projection was made, a sentence each.
QStringList projectionBasis(const LoadForecast& forecast, const Capacity& capacity, const QTimeZone& zone);

} // namespace headroom
