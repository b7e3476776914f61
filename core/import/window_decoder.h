#pragma once

#include "core/import/field_reader.h"

namespace headroom {

/// The window of a Summary event, or of a row of any table that has one for each timepoint.
/// Nothing for a row that has a time but no figures.
std::optional<WindowRecord> decodeWindow(const FieldReader& in, bool peaksOnly);

} // namespace headroom
