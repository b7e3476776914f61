#include "core/platform/desktop.h"

#include <windows.h>

namespace headroom {

std::optional<bool> desktopPrefersDark() {
    // Qt tells this only from 6.5 on.
    DWORD isLight = 1;
    DWORD bytes = sizeof isLight;
    RegGetValueW(HKEY_CURRENT_USER, LR"(Software\Microsoft\Windows\CurrentVersion\Themes\Personalize)",
                 L"AppsUseLightTheme", RRF_RT_REG_DWORD, nullptr, &isLight, &bytes);
    return isLight == 0;
}

} // namespace headroom
