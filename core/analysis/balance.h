#pragma once

#include "core/model/window.h"

/// Checks recorded windows against the ledger: what was owed, and whether it went the way that time pays it off.
namespace headroom {

/// The debt plus the work that is booked up to a line's horizon.
inline double owedCuMs(const Window& window, std::size_t line) {
    return window.linePct[line] / 100 * kLineHorizons[line].count() * window.budgetCuMs();
}

/// The debt that a window hands on, before any paid overage.
inline double debtLeftCuMs(const Window& window) {
    return std::max(window.debtCuMs + window.usedCuMs - window.budgetCuMs(), 0.0);
}

/// Whether work that was booked in one window is still there in a later one.
bool bookingsGoOn(const Window& window, const Window& later);

/// Whether what was owed fell faster than time or paid overage could have paid it: the capacity was restarted.
bool showsReset(const Window& before, const Window& after);

/// Whether it takes a window's neighbours to tell paid overage from throttling.
bool mayHidePaidOverage(const Window& window);

/// Whether paid overage cleared a window's debt, in a source that has no billed column. The neighbours are the nearest
/// recorded windows, and null where there are none.
bool showsPaidOverage(const Window* before, const Window& window, const Window* after);

} // namespace headroom
