#pragma once

#include "core/import/field_reader.h"

namespace headroom {

/// The window of a Summary event, or of a row of the workload table, FUAM or a chart of the Metrics app.
/// Nothing for a row of a chart that has a time but no figures.
std::optional<WindowRecord> decodeWindow(const FieldReader& in, bool peaksOnly);

} // namespace headroom
