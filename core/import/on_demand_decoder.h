#pragma once

#include "core/import/field_reader.h"
#include "core/model/on_demand.h"

namespace headroom {

OnDemandSnapshot decodeOnDemandSnapshot(const FieldReader& in);

} // namespace headroom
