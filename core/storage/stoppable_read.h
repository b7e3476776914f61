#pragma once

#include "core/storage/store.h"

namespace headroom {

/// Runs `read` in a Snapshot. A request to stop ends it with Cancelled, even in the middle of a statement.
void readStoppably(Store& store, std::stop_token stop, const std::function<void()>& read);

} // namespace headroom
