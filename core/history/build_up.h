#pragma once

#include "core/history/history.h"

namespace headroom {

/// From when an incident's debt began, at most a day before the incident, to its end.
TimeRange buildUpOf(const History& history, const Incident& incident);

/// Whether the history opens with the incident under way, or with most of its debt.
bool beganBeforeData(const History& history, const Incident& incident, TimeRange buildUp);

/// The debt that lost windows added, beyond what the usage of the window after them would have.
double debtFromLostWindowsCuMs(const History& history, TimeRange buildUp);

/// What the SKU could not carry in a range: the debt that it opens with, and all that was added. Unknown without debt
/// on record.
double overageCuMsIn(const History& history, TimeRange range);

} // namespace headroom
