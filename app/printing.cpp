#include "app/printing.h"

#include "app/terminal_text.h"
#include "core/model/error.h"
#include "core/platform/standard_streams.h"
#include "core/results/table_export.h"

#include <QDeadlineTimer>
#include <QDir>

namespace headroom {
namespace {

QFile& messageLog() {
    static QFile log;
    return log;
}

void writeMessage(const QString& lines) {
    const QByteArray bytes = lines.toUtf8();
    if (messageLog().isOpen())
        messageLog().write(bytes);
    else
        writeTo(StandardStream::Error, {bytes.data(), static_cast<std::size_t>(bytes.size())});
}

} // namespace

void keepMessagesIn(const QString& path) {
    QDir().mkpath(QFileInfo(path).absolutePath());
    messageLog().setFileName(path);
    messageLog().open(QIODevice::WriteOnly | QIODevice::Text | QIODevice::Unbuffered);
}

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
    writeMessage(printable(text) + '\n');
}

void printNotes(const QStringList& notes) {
    for (const QString& note : notes) {
        if (!note.isEmpty())
            writeMessage(terminalConclusion({.headline = note}));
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
