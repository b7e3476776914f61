#include "app/printing.h"

#include "app/terminal_text.h"
#include "core/model/error.h"
#include "core/platform/standard_streams.h"
#include "core/results/table_export.h"

#include <QDeadlineTimer>

namespace headroom {

void printResult(std::string_view text) {
    if (!writeTo(StandardStream::Output, text))
        throw Error(Text::tr("The result could not be written to standard output."));
}

void printTable(const Table& table, TableFormat format) {
    if (format == TableFormat::Table)
        printResult(terminalTable(table).toStdString());
    else
        writeForScripts(table, format, printResult);
}

void printRecord(const Table& record, TableFormat format) {
    if (format == TableFormat::Table)
        printResult(terminalRecord(record).toStdString());
    else
        writeRecordForScripts(record, format, printResult);
}

void printConclusion(const Conclusion& conclusion, TableFormat format) {
    if (format == TableFormat::Table)
        printResult(terminalConclusion(conclusion).toStdString() + '\n');
    else
        printNotes(QStringList{conclusion.headline} + conclusion.points);
}

void printMessage(const QString& text) {
    writeTo(StandardStream::Error, printable(text).toStdString() + '\n');
}

void printNotes(const QStringList& notes) {
    for (const QString& note : notes) {
        if (!note.isEmpty())
            writeTo(StandardStream::Error, terminalConclusion({.headline = note}).toStdString());
    }
}

ProgressSink progressPrinter() {
    return [quiet = QDeadlineTimer(2s)](const QString& doing, double done) mutable {
        if (!quiet.hasExpired())
            return;
        quiet.setRemainingTime(2s);
        printMessage(done < 0 ? doing : QString("%1: %2%").arg(doing, QString::number(static_cast<int>(done * 100))));
    };
}

} // namespace headroom
