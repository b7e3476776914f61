#pragma once

#include "core/storage/schema.h"

namespace headroom {

/// Makes every day's summary, the operations' daily sums and the derived windows again from what was recorded.
void rebuildDerivedData(Database& database, const UpgradeHooks& hooks);

} // namespace headroom
