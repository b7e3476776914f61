#include "ui/window_layout.h"

#include <QScreen>
#include <QSettings>

namespace headroom {

void restoreLayout(QWidget& window, Dashboard& dashboard) {
    const QSettings settings;
    const bool restored = window.restoreGeometry(settings.value("geometry").toByteArray());
    const QSize wanted = restored ? window.size() : QSize(1500, 940);
    if (!window.isMaximized()) // The screen may be smaller than last time. The title bar needs room too.
        window.resize(wanted.boundedTo(window.screen()->availableSize() - QSize(2, 32)));
    dashboard.showPage(std::clamp<int>(settings.value("page").toInt(), Dashboard::Timeline, Dashboard::Overview));
    dashboard.restoreState(settings.value("sidebar").toByteArray());
    dashboard.timeline().splitter().restoreState(settings.value("drillDown").toByteArray());
}

void saveLayout(const QWidget& window, Dashboard& dashboard) {
    QSettings settings;
    settings.setValue("geometry", window.saveGeometry());
    settings.setValue("page", dashboard.currentPage());
    settings.setValue("sidebar", dashboard.saveState());
    settings.setValue("drillDown", dashboard.timeline().splitter().saveState());
}

} // namespace headroom
