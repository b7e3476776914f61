#pragma once

#include <optional>

namespace headroom {

/// Whether the user wants dark applications. Nothing where Qt's first palette tells that instead.
std::optional<bool> desktopPrefersDark();

} // namespace headroom
