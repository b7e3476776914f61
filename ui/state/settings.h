#pragma once

#include "ui/state/session.h"
#include "ui/theme/theme.h"

namespace headroom {

ThemeChoice savedTheme();
void saveTheme(ThemeChoice theme);

/// How charts are drawn, and the spike limit. Pause spikes always start hidden.
void restorePreferences(ViewState& view);
void savePreferences(const ViewState& view);

/// The capacity, range and selection, which are kept for each store.
void restorePlace(Session& session);
void savePlace(Session& session);

} // namespace headroom
