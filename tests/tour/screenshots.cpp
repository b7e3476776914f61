#include "core/settings/settings.h"
#include "tests/ui/window_driver.h"
#include "ui/charts/picture.h"
#include "ui/editor/scenario_editor.h"
#include "ui/theme/theme.h"

#include <QTemporaryDir>

using namespace headroom;

namespace {

void walk(test::WindowDriver& ui, const QDir& folder) {
    const auto photograph = [&](QWidget& widget, const QString& name) {
        ui.settle();
        writeWholeFile(folder.filePath(name + ".png"), pngOf(widget.grab().toImage()));
    };
    ui.window.resize(1400, 880);
    ui.press(Qt::Key_D, Qt::ControlModifier);
    ui.window.findChild<Notices*>()->clear();
    const QString first = ui.view().capacity().value().id;
    ui.window.dashboard().showPage(Dashboard::Overview);
    photograph(ui.window, "home");
    ui.press(Qt::Key_F, Qt::ControlModifier);
    ui.type("Find", "Campaign model");
    QTest::keyClick(&ui.named<QLineEdit>("Find"), Qt::Key_Return);
    photograph(ui.window, "item");
    ui.window.dashboard().showPage(Dashboard::Timeline);
    ui.window.session().showCapacity(first);
    photograph(ui.window, "dashboard");

    ui.press(Qt::Key_F8);
    ui.press(Qt::Key_F8);
    ui.clickTab("Incidents");
    photograph(ui.window, "incidents");
    ui.clickTab("Timeline");
    ui.view().select(TimeRange::of(ui.view().selection().start + Timepoints(360)));
    photograph(ui.window, "drill-down");
    ui.clickTab("Plan");
    ui.clickTab("Recover, or fit a job");
    photograph(ui.window, "recover");

    ui.view().select({});
    ui.window.session().showCapacity(ui.window.session().capacities().at(1).id);
    ui.press(Qt::Key_Home);
    ui.clickTab("Cheapest plan");
    photograph(ui.window, "plan");
    ui.clickTab("Forecast");
    photograph(ui.window, "forecast");
    ui.clickTab("Bill");
    ui.clickTab("Chargeback");
    photograph(ui.window, "chargeback");

    applyTheme(ThemeChoice::Dark);
    ui.view().changeLook([](Look& look) { look.colors = themeColors(); });
    ui.press(Qt::Key_M, Qt::ControlModifier);
    auto& editor = *ui.window.findChild<ScenarioEditor*>();
    editor.resize(1400, 880);
    photograph(editor, "editor");
}

} // namespace

/// Walks through the demo, and writes the manual's screenshots into the folder that it is given.
int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const QTemporaryDir scratch;
    settings::useFolder(scratch.path());
    try {
        applyTheme(ThemeChoice::Light);
        test::WindowDriver ui(scratch.filePath("demo.db"));
        walk(ui, QApplication::arguments().value(1));
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 1;
    }
    return 0;
}
