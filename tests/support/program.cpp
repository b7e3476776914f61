#include "tests/support/program.h"

namespace headroom::test {

std::unique_ptr<QProcess> Program::start(const QStringList& arguments, const QString& shellPrefix) const {
    auto process = std::make_unique<QProcess>();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    environment.insert("XDG_CONFIG_HOME", path("config"));
    process->setProcessEnvironment(environment);
    const QStringList all = QStringList{"--db", storePath()} + arguments;
    if (shellPrefix.isEmpty())
        process->start(HEADROOM_PROGRAM, all);
    else
        process->start("sh", QStringList{"-c", shellPrefix + R"(; exec "$0" "$@")", HEADROOM_PROGRAM} + all);
    return process;
}

Outcome Program::finish(QProcess& process) {
    process.waitForFinished(120'000);
    const bool ended = process.state() == QProcess::NotRunning && process.error() == QProcess::UnknownError;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace headroom::test
