#include "app/subcommand.h"
#include "app/window_launcher.h"
#include "core/history/health.h"
#include "core/platform/standard_streams.h"
#include "core/settings/settings.h"

#include <QApplication>
#include <QDir>
#include <QFileInfo>
#include <QLoggingCategory>

namespace headroom {
namespace {

std::vector<Subcommand> allSubcommands() {
    return {importCommand(),      simulateCommand(),  demoCommand(),        capacitiesCommand(), seriesCommand(),
            summaryCommand(),     timepointCommand(), chartCommand(),       incidentsCommand(),  topCommand(),
            searchCommand(),      itemCommand(),      noteCommand(),        notesCommand(),      statusCommand(),
            shareCommand(),       reportCommand(),    replayCommand(),      rightsizeCommand(),  recoverCommand(),
            roomCommand(),        planCommand(),      forecastCommand(),    billCommand(),       chargebackCommand(),
            departmentsCommand(), pricesCommand(),    reservationCommand(), syncCommand(),       checkCommand(),
            importsCommand(),     takeBackCommand(),  renameCommand(),      removeCommand(),     backupCommand()};
}

QList<QCommandLineOption> commonOptions() {
    return {{"db", Text::tr("The store. Default: headroom.db in your data folder."), "FILE"},
            {"format", Text::tr("Of the result. Default: table."), "table|csv|json", "table"},
            {{"h", "help"}, Text::tr("Show this help.")},
            {"version", Text::tr("Show the version.")}};
}

/// Options may come before the subcommand, so it is found with a parser that knows all of them.
struct Outline {
    std::optional<Subcommand> command;
    bool asksForText = false;
    bool asksForScreenshot = false;

    explicit Outline(const QStringList& arguments) {
        QCommandLineParser parser;
        parser.addOptions(commonOptions() + windowOptions());
        const std::vector<Subcommand> commands = allSubcommands();
        QSet<QString> known;
        for (const Subcommand& each : commands) {
            for (const QCommandLineOption& option : each.options) {
                if (!known.contains(option.names().front()))
                    parser.addOption(option);
                known.insert(option.names().front());
            }
        }
        const bool parsed = parser.parse(arguments);
        const auto found = std::ranges::find(commands, parser.positionalArguments().value(0), &Subcommand::name);
        if (found != commands.end())
            command = *found;
        asksForText = !parsed || parser.isSet("help") || parser.isSet("version");
        asksForScreenshot = parser.isSet("screenshot");
    }
};

QString helpFor(QCommandLineParser& parser, const std::optional<Subcommand>& command) {
    QString usage =
        command
            ? Text::tr("Usage: headroom %1 [options] %2\n\n%3\n")
                  .arg(command->name, command->arguments, command->purpose)
            : Text::tr("Usage: headroom [options] [PATH...]\n  or:  headroom SUBCOMMAND [options]\n\nA dashboard for "
                       "Microsoft Fabric capacity admins. Without a subcommand it opens the\nwindow and imports any "
                       "paths given. Each subcommand has its own --help.\n\nSubcommands:\n");
    for (const Subcommand& each : command ? std::vector<Subcommand>() : allSubcommands())
        usage += "  " + each.name.leftJustified(13) + each.purpose + '\n';
    return usage + parser.helpText().section('\n', 1) +
           (command && command->isPlugin
                ? Text::tr("\nExit codes: 0 fine, 1 warning, 2 throttling, 3 unknown, stale or failed.\n")
                : Text::tr("\nExit codes: 0 done, 1 failed, 2 wrong usage, 3 done but rows were rejected.\n"));
}

Exit runSubcommand(const Subcommand& command, const Invocation& call) {
    const qsizetype given = call.arguments().size();
    if (given == 0 && !command.arguments.isEmpty())
        throw UsageError(Text::tr("%1 is missing.").arg(command.arguments));
    if (const qsizetype most = command.arguments.isEmpty() ? 0 : 1; given > most && !command.arguments.endsWith("..."))
        throw UsageError(Text::tr("The argument \"%1\" is one too many.").arg(call.arguments()[most]));
    call.format(); // A wrong format is reported before anything is changed.
    return command.run(call);
}

Exit dispatch(const std::optional<Subcommand>& command) {
    QCommandLineParser parser;
    const QList<QCommandLineOption> options = (command ? command->options : windowOptions()) + commonOptions();
    parser.addOptions(options);
    if (!parser.parse(QCoreApplication::arguments()))
        throw UsageError(parser.errorText());
    const Invocation call(parser, options, command ? command->timesAre : TimesAre::Utc);
    if (call.has("help") || call.has("version")) {
        printResult(call.has("help") ? helpFor(parser, command).toStdString() : "headroom " HEADROOM_VERSION "\n");
        return Exit::Done;
    }
    if (command)
        return runSubcommand(*command, call);
    for (const QString& path : parser.positionalArguments()) {
        if (!QFileInfo::exists(path))
            throw UsageError(Text::tr("\"%1\" is neither a subcommand nor a file.").arg(path));
    }
    if (!hasDisplay())
        throw Error(
            Text::tr("There is no display to open the window on. The subcommands need none: see headroom --help."));
    return runWindow(call, parser.positionalArguments());
}

} // namespace
} // namespace headroom

int main(int argc, char** argv) {
    using namespace headroom;
    QCoreApplication::setOrganizationName("Headroom");
    QCoreApplication::setApplicationName("Headroom");
    QCoreApplication::setApplicationVersion(HEADROOM_VERSION);
    const Outline outline(QStringList(argv, argv + argc));
    const bool draws = !outline.asksForText && (outline.command ? outline.command->draws : outline.asksForScreenshot);
    if (draws) {
        drawOffscreen();
        // Without a desktop, Qt warns of things that do not matter here, such as the missing runtime folder.
        QLoggingCategory::setFilterRules("*.warning=false");
    }
    // Without a console, a failure to open the window has to be shown in a box.
    const bool hasOnlyWindows = !outline.command && !isThere(StandardStream::Error);
    const bool needsGui = draws || hasOnlyWindows || (!outline.command && !outline.asksForText && hasDisplay());
    const std::unique_ptr<QCoreApplication> application =
        needsGui ? std::make_unique<QApplication>(argc, argv) : std::make_unique<QCoreApplication>(argc, argv);
    if (outline.command && !isThere(StandardStream::Error))
        keepMessagesIn(QFileInfo(settings::location()).dir().filePath(outline.command->name + ".log"));
    const auto fail = [&](Exit exit, const QString& message) {
        if (!outline.command || !outline.command->isPlugin) {
            (hasOnlyWindows ? showFailure : printMessage)(message);
            return static_cast<int>(exit);
        }
        if (!isThere(StandardStream::Output))
            printMessage(message);
        writeTo(StandardStream::Output, "UNKNOWN - " + printable(message).toStdString() + '\n');
        return static_cast<int>(Health::Level::Unknown);
    };
    try {
        return static_cast<int>(dispatch(outline.command));
    } catch (const UsageError& error) {
        const QString name = outline.command ? "headroom " + outline.command->name : "headroom";
        return fail(Exit::WrongUsage, Text::tr("%1: %2 See \"%1 --help\".").arg(name, messageOf(error)));
    } catch (const std::exception& error) {
        return fail(Exit::Failed, "headroom: " + explain(error));
    }
}
