#pragma once

#include <QProcess>

namespace headroom {

/// Starts a program that may be a script, such as a batch file on Windows. A shell then reads the arguments, so they
/// must hold nothing but letters, digits and `-.:/`.
void startScript(QProcess& process, const QString& path, const QStringList& arguments);
/// Ends it if it still runs. On Windows, that includes what a batch file has started.
void endScript(QProcess& process);

} // namespace headroom
