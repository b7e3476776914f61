#include "tests/support/program.h"

#include "core/settings/settings.h"

#include <cstdarg>

namespace headroom::test {

QJsonDocument Outcome::json() const {
    QJsonDocument document = QJsonDocument::fromJson(out);
    if (exit < 0 || document.isNull())
        throw std::runtime_error(
            QString("No JSON result, with exit code %1: %2").arg(exit).arg(messages).toStdString());
    return document;
}

QJsonDocument Program::json(const QStringList& arguments) const {
    const Outcome outcome = run(arguments + QStringList{"--format", "json"});
    if (outcome.exit != 0)
        throw std::runtime_error(QString("Exit code %1: %2").arg(outcome.exit).arg(outcome.messages).toStdString());
    return outcome.json();
}

std::unique_ptr<QProcess> Program::start(const QStringList& arguments, const QString& shellPrefix) const {
    auto process = std::make_unique<QProcess>();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("QT_QPA_PLATFORM");
    if (!isWindows()) { // Wine draws on them.
        environment.remove("DISPLAY");
        environment.remove("WAYLAND_DISPLAY");
    }
    for (const char* name : {"TMPDIR", "TMP"})
        environment.insert(name, QDir::toNativeSeparators(temporaryFolder_));
    environment.insert(settings::kFolderVariable, settingsFolder());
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
    const QString failure = ended ? QString() : QString("%1 (%2)").arg(process.errorString()).arg(process.exitCode());
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError()) + failure};
}

} // namespace headroom::test

#ifdef __SANITIZE_THREAD__
// Qt 6.4 starts a process with a clone() that shares its memory. ThreadSanitizer takes that for a fork and aborts, so
// its interceptor is passed by.
extern "C" int __clone(int (*run)(void*), void* stack, int flags, void* argument, ...);
extern "C" int clone(int (*run)(void*), void* stack, int flags, void* argument, ...) noexcept {
    std::va_list more;
    va_start(more, argument);
    void* const processHandle = va_arg(more, void*);
    va_end(more);
    return __clone(run, stack, flags, argument, processHandle, nullptr, nullptr);
}
#endif
