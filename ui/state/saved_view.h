#pragma once

#include "ui/state/session.h"

namespace headroom {

/// How charts are drawn, the spike limit and the prices. Pause spikes always start hidden.
void restorePreferences(ViewState& view);
void savePreferences(const ViewState& view);

/// The capacity, range and selection, which are kept for each store.
void restorePlace(Session& session);
void savePlace(Session& session);

} // namespace headroom
