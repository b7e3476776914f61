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
    /// Whether its exit codes are a monitoring plugin's, where every failure is 3.
    bool isPlugin = false;
    TimesAre timesAre = TimesAre::Utc;
};

QCommandLineOption capacityOption();
/// For commands that span capacities without it.
QCommandLineOption anyCapacityOption();
QCommandLineOption withUsersOption();
QCommandLineOption zoneOption();
QCommandLineOption spikeLimitOption();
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
Subcommand searchCommand();
Subcommand itemCommand();
Subcommand noteCommand();
Subcommand notesCommand();
Subcommand statusCommand();
Subcommand shareCommand();
Subcommand reportCommand();
Subcommand replayCommand();
Subcommand rightsizeCommand();
Subcommand recoverCommand();
Subcommand roomCommand();
Subcommand planCommand();
Subcommand forecastCommand();
Subcommand billCommand();
Subcommand chargebackCommand();
Subcommand departmentsCommand();
Subcommand pricesCommand();
Subcommand reservationCommand();
Subcommand syncCommand();
Subcommand checkCommand();
Subcommand importsCommand();
Subcommand takeBackCommand();
Subcommand renameCommand();
Subcommand removeCommand();
Subcommand backupCommand();

} // namespace headroom
