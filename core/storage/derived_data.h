#pragma once

#include "core/storage/schema.h"

namespace headroom {

/// Works out again, from what was recorded, which versions of operations count, their daily sums, every day's summary
/// and the derived windows.
void rebuildDerivedData(Database& database, const UpgradeHooks& hooks);

} // namespace headroom
