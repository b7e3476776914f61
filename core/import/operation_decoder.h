#pragma once

#include "core/import/field_reader.h"

namespace headroom {

/// The operation of an Operation event, or of a row of the Metrics app's timepoint tables.
Operation decodeOperation(const FieldReader& in);

} // namespace headroom
