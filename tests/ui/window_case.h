#pragma once

#include "tests/ui/window_driver.h"
#include "ui/theme/theme.h"

#include <QSettings>

namespace headroom::test {

/// Gives each test a new window on an empty store, with settings of its own.
class WindowCase {
protected:
    void prepare() const {
        QCoreApplication::setOrganizationName("HeadroomTests");
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings_.path(""));
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        applyTheme(ThemeChoice::Light);
    }
    void begin() {
        QSettings().clear();
        program = std::make_unique<Program>();
        ui = std::make_unique<WindowDriver>(program->storePath());
    }
    void reopen() {
        ui->window.close();
        ui.reset();
        ui = std::make_unique<WindowDriver>(program->storePath());
    }

    std::unique_ptr<Program> program;
    std::unique_ptr<WindowDriver> ui;

private:
    Scratch settings_;
};

} // namespace headroom::test
