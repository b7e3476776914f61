#pragma once

#include "app/invocation.h"

namespace headroom {

struct Subcommand {
    QString name;
    /// How its arguments are written in the help, such as "PATH..."; empty when it takes none.
    QString arguments;
    QString purpose;
    QList<QCommandLineOption> options;
    Exit (*run)(const Invocation&);
    /// Whether it needs Qt's painting, though never a display.
    bool draws = false;
};

QCommandLineOption capacityOption();
QCommandLineOption zoneOption();
QList<QCommandLineOption> sizingOptions();
QList<QCommandLineOption> rangeOptions();
/// --capacity, the range, and the pause-spike options.
QList<QCommandLineOption> historyOptions();

Subcommand importCommand();
Subcommand simulateCommand();
Subcommand demoCommand();
Subcommand capacitiesCommand();
Subcommand seriesCommand();
Subcommand summaryCommand();
Subcommand timepointCommand();
Subcommand chartCommand();
Subcommand incidentsCommand();
Subcommand topCommand();
Subcommand reportCommand();
Subcommand replayCommand();
Subcommand rightsizeCommand();
Subcommand recoverCommand();
Subcommand roomCommand();
Subcommand pricesCommand();
Subcommand importsCommand();
Subcommand takeBackCommand();
Subcommand renameCommand();
Subcommand removeCommand();
Subcommand backupCommand();

} // namespace headroom
