#pragma once

#include "core/settings/settings.h"
#include "tests/ui/window_driver.h"
#include "ui/theme/theme.h"

namespace headroom::test {

/// Gives each test a new window on an empty store, with settings of its own that the program shares.
class WindowCase {
protected:
    static void prepare() {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        applyTheme(ThemeChoice::Light);
    }
    void begin() {
        program = std::make_unique<Program>();
        settings::useFolder(program->settingsFolder());
        ui = std::make_unique<WindowDriver>(program->storePath());
    }
    void reopen() {
        ui->window.close();
        ui.reset();
        ui = std::make_unique<WindowDriver>(program->storePath());
    }

    std::unique_ptr<Program> program;
    std::unique_ptr<WindowDriver> ui;
};

} // namespace headroom::test
