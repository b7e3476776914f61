#pragma once

#include "core/import/field_reader.h"

namespace headroom {

/// A State event, or a row of the Metrics app's system events.
StateChange decodeState(const FieldReader& in);

/// The change of state that a row of the utilization chart notes beside its figures, if it notes one.
std::optional<StateChange> decodeEnteredState(const FieldReader& in);

} // namespace headroom
