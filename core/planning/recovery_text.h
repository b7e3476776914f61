#pragma once

#include "core/planning/recovery.h"

/// The ways out of an incident, and the room for a job, in words.
namespace headroom {

/// "Scale to F128".
QString remedyName(const RecoveryOption& option);
/// A word that stands for it on a chart.
QString remedyTag(const RecoveryOption& option);
/// Empty where there is no usual load to assume.
QString sideEffectsOf(const RecoveryOption& option, Outlook::NewWork work, const Outlook& outlook);

/// What waiting takes, and the cheapest way to end the throttling at once.
QString recoverySentence(const Outlook& outlook, std::span<const RecoveryOption> options, Outlook::NewWork work,
                         const Prices& prices);

/// The room in a sentence, or with a job, whether that fits.
QString roomSentence(const Room& room, std::optional<double> jobCuMs);

/// How the projection was made, in a sentence or two.
QString basisOf(const Outlook& outlook, const Capacity& capacity, const QTimeZone& zone);

} // namespace headroom
