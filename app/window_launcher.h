#pragma once

#include "app/invocation.h"

namespace headroom {

QList<QCommandLineOption> windowOptions();
/// Makes Qt draw without a display. Call it before the application is made.
void drawOffscreen();
/// Whether a window can be shown. Qt would abort the program instead of saying so.
bool hasDisplay();

/// Opens the window, imports `paths`, and runs until it is closed.
Exit runWindow(const Invocation& call, const QStringList& paths);

/// In a box, until it is closed.
void showFailure(const QString& message);

} // namespace headroom
