#pragma once

#include "ui/pages/dashboard.h"

namespace headroom {

inline constexpr QSize kFirstWindowSize(1500, 940);

/// The window's size and place, its page and its dividers, which are kept in the settings.
void restoreLayout(QWidget& window, Dashboard& dashboard);
void saveLayout(const QWidget& window, Dashboard& dashboard);

} // namespace headroom
