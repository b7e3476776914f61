#include "core/platform/scripts.h"

#include <QDir>

namespace headroom {
namespace {

QString systemProgram(const QString& name) {
    return QDir(qEnvironmentVariable("SystemRoot")).filePath("System32/" + name);
}

} // namespace

void startScript(QProcess& process, const QString& path, const QStringList& arguments) {
    // A batch file looks for programs in the current folder first, which may hold anything.
    process.setWorkingDirectory(QFileInfo(path).absolutePath());
    // cmd.exe takes off the outer quotes, and those inside keep a path with spaces and brackets whole.
    process.setNativeArguments(
        QString(R"(/d /s /c ""%1" %2")").arg(QDir::toNativeSeparators(path), arguments.join(' ')));
    process.start(systemProgram("cmd.exe"), {});
}

void endScript(QProcess& process) {
    if (process.state() == QProcess::NotRunning)
        return;
    QProcess killer;
    killer.start(systemProgram("taskkill.exe"), {"/f", "/t", "/pid", QString::number(process.processId())});
    killer.waitForFinished();
    process.kill();
}

} // namespace headroom
