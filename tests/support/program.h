#pragma once

#include "tests/support/fixture.h"

#include <QDir>
#include <QJsonDocument>
#include <QProcess>

namespace headroom::test {

struct Outcome {
    /// -1 after a crash.
    int exit = 0;
    QByteArray out;
    QString messages;

    /// Throws after a crash, or if the output is not JSON.
    QJsonDocument json() const;
};

/// The real program, without a display, on a store in a scratch folder.
class Program : public Scratch {
public:
    QString storePath() const { return path("store.db"); }
    QString settingsFolder() const { return path("config"); }
    void useTemporaryFolder(const QString& folder) { temporaryFolder_ = folder; }
    /// `shellPrefix` runs first, in a POSIX shell, which Windows lacks.
    std::unique_ptr<QProcess> start(const QStringList& arguments, const QString& shellPrefix = {}) const;
    static Outcome finish(QProcess& process);
    Outcome run(const QStringList& arguments) const { return finish(*start(arguments)); }
    /// Throws unless the program succeeds.
    QJsonDocument json(const QStringList& arguments) const;

private:
    QString temporaryFolder_ = QDir::tempPath();
};

} // namespace headroom::test
