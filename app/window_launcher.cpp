#include "app/window_launcher.h"

#include "core/settings/settings.h"
#include "ui/charts/picture.h"
#include "ui/main_window.h"
#include "ui/theme/theme.h"
#include "ui/window_layout.h"

#include <QApplication>
#include <QMessageBox>

namespace headroom {
namespace {

#ifdef Q_OS_LINUX
constexpr bool kDisplayIsOptional = true;
#else
constexpr bool kDisplayIsOptional = false;
#endif

void saveScreenshot(MainWindow& window, const QString& path) {
    window.resize(kFirstWindowSize);
    do {
        QApplication::processEvents(window.session().isIdle() ? QEventLoop::AllEvents : QEventLoop::WaitForMoreEvents);
    } while (!window.session().isIdle());
    QApplication::processEvents();
    writeWholeFile(path, pngOf(window.grab().toImage()));
}

} // namespace

QList<QCommandLineOption> windowOptions() {
    return {{"demo-if-empty", Text::tr("Open the window with the demo if the store is empty.")},
            {"screenshot", Text::tr("Write the window to a PNG file instead of showing it."), "FILE"}};
}

void drawOffscreen() {
    if (kDisplayIsOptional)
        qputenv("QT_QPA_PLATFORM", "offscreen");
}

bool hasDisplay() {
    return !kDisplayIsOptional || !qEnvironmentVariableIsEmpty("DISPLAY") ||
           !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

void showFailure(const QString& message) {
    QMessageBox box(QMessageBox::Critical, "Headroom", message);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

Exit runWindow(const Invocation& call, const QStringList& paths) {
    QApplication::setApplicationDisplayName("Headroom");
    QApplication::setDesktopFileName("headroom");
    applyTheme(settings::theme());
    MainWindow window(call.storePath());
    window.show();
    QObject::connect(&window, &MainWindow::started, &window, [&] {
        const Session& session = window.session();
        if (call.has("demo-if-empty") && paths.isEmpty() && session.isOpen() && session.capacities().empty())
            window.dataCommands().loadDemo();
        window.dataCommands().importPaths(paths);
    });
    if (!call.has("screenshot"))
        return QApplication::exec() == 0 ? Exit::Done : Exit::Failed;
    saveScreenshot(window, call.text("screenshot"));
    return Exit::Done;
}

} // namespace headroom
