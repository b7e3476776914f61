#include "app/subcommand.h"
#include "core/import/importer.h"

#include <QDir>

namespace headroom {
namespace {

ImportOptions importOptionsOf(const Invocation& call) {
    ImportOptions options;
    options.capacity = call.text("capacity").trimmed();
    if (call.has("utc-offset")) {
        options.utcOffset = parseUtcOffset(call.text("utc-offset").toStdString());
        if (!options.utcOffset)
            call.reject("utc-offset", Text::tr("Give an offset such as +01:00 or -05:00."));
    }
    if (call.has("date-order"))
        options.dateOrder =
            call.choice("date-order", {"dmy", "mdy"}) == 0 ? DateOrder::DayFirst : DateOrder::MonthFirst;
    if (call.has("decimal-mark"))
        options.decimalMark =
            call.choice("decimal-mark", {"point", "comma"}) == 0 ? DecimalMark::Point : DecimalMark::Comma;
    if (call.has("as-of")) {
        const QDate date = QDate::fromString(call.text("as-of"), Qt::ISODate);
        if (!date.isValid() || !isPlausible(dayOf(date)))
            call.reject("as-of", Text::tr("Give a date such as 2026-03-17."));
        options.exportDate = dayOf(date);
    }
    options.encoding = call.text("encoding").trimmed();
    if (call.has("encoding") && !isKnownEncoding(options.encoding))
        call.reject("encoding",
                    Text::tr("Give an encoding such as windows-1252, windows-1250, Shift_JIS or UTF-16LE."));
    return options;
}

/// The shells of Windows leave * and ? to the program. A path that matches nothing stays as it is.
QStringList pathsMatching(const QString& path) {
    const QFileInfo pattern(path);
    if (pattern.exists() || !(path.contains('*') || path.contains('?')))
        return {path};
    constexpr QDir::Filters kFilesAndFolders = QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot;
    QStringList matches;
    for (const QFileInfo& match : pattern.dir().entryInfoList({pattern.fileName()}, kFilesAndFolders))
        matches << match.filePath();
    return matches.isEmpty() ? QStringList{path} : matches;
}

Exit runImport(const Invocation& call) {
    QStringList paths;
    for (const QString& path : call.arguments())
        paths += pathsMatching(path);
    const ImportRequest request{paths, importOptionsOf(call), {}, progressPrinter()};
    Store store = call.openStore();
    return call.printImport(importFiles(store, request));
}

} // namespace

Subcommand importCommand() {
    return {"import",
            "PATH...",
            Text::tr("Import files, archives and folders of capacity data."),
            {{"capacity", Text::tr("For the Metrics app's exports, which name none: a stored capacity or a new name."),
              "NAME|ID"},
             {"utc-offset", Text::tr("The offset set in the Metrics app, for its and FUAM's times. It is remembered."),
              "+HH:MM"},
             {"as-of", Text::tr("The day of the export, for \"Items (14 days)\", which has no dates."), "DATE"},
             {"date-order", Text::tr("Day or month first, where a file does not settle it."), "dmy|mdy"},
             {"decimal-mark", Text::tr("The decimal mark, where a file does not settle it."), "point|comma"},
             {"encoding", Text::tr("For text that is not UTF-8 and has no byte-order mark, such as windows-1252."),
              "NAME"}},
            runImport};
}

} // namespace headroom
