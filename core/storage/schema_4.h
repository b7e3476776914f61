#pragma once

#include "core/storage/schema.h"

namespace headroom {

/// Format 4 keeps domains, activations, on-demand operations, and what each import said of an operation or a name.
void upgradeToFormat4(Database& database, const UpgradeHooks& hooks);

} // namespace headroom
