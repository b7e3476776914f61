#include "core/platform/desktop.h"

namespace headroom {

std::optional<bool> desktopPrefersDark() {
    return std::nullopt;
}

} // namespace headroom
