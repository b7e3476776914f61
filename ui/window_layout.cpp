#include "ui/window_layout.h"

#include "core/settings/settings.h"

#include <QScreen>

namespace headroom {

void restoreLayout(QWidget& window, Dashboard& dashboard) {
    constexpr QSize kFrameAndTitleBar(2, 32);
    const settings::Layout saved = settings::layout();
    const bool restored = window.restoreGeometry(saved.geometry);
    const QSize wanted = restored ? window.size() : kFirstWindowSize;
    if (!window.isMaximized()) // The screen may be smaller than last time.
        window.resize(wanted.boundedTo(window.screen()->availableSize() - kFrameAndTitleBar));
    dashboard.showPage(std::clamp<int>(saved.page, Dashboard::Timeline, Dashboard::Compare));
    dashboard.restoreState(saved.sidebarSplitter);
    dashboard.timeline().splitter().restoreState(saved.drillDownSplitter);
}

void saveLayout(const QWidget& window, Dashboard& dashboard) {
    // Bill would stay in view with all capacities, in place of the home page.
    settings::saveLayout(
        {.geometry = window.saveGeometry(),
         .page = dashboard.tabbedPage() == Dashboard::Bill ? Dashboard::Timeline : dashboard.tabbedPage(),
         .sidebarSplitter = dashboard.saveState(),
         .drillDownSplitter = dashboard.timeline().splitter().saveState()});
}

} // namespace headroom
