#pragma once

#include "core/storage/schema.h"

namespace headroom {

/// Works out again, from what was recorded, every day's summary and the derived windows.
void rebuildDerivedData(Database& database, const WorkHooks& hooks);

} // namespace headroom
