#pragma once

#include "core/storage/schema.h"

namespace headroom {

/// Format 4 keeps domains, activations, on-demand operations, and what each import said of an operation or a name.
void upgradeToFormat4(Database& database, const WorkHooks& hooks);
/// Moves the windows and operations of format 3, which had a row for each, into blocks.
void packFormat3Rows(Database& database, const WorkHooks& hooks);

} // namespace headroom
