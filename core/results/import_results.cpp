#include "core/results/import_results.h"

#include "core/model/error.h"
#include "core/model/format.h"

#include <QFileInfo>

#include <map>

namespace headroom {
namespace {

QString outcomeName(FileResult::Outcome outcome) {
    const std::array names{Text::tr("Imported"), Text::tr("Failed"), Text::tr("Passed over"), Text::tr("Cancelled")};
    return names.at(static_cast<std::size_t>(outcome));
}

void addImportCounts(TableBuilder<FileResult>& builder) {
    using Entry = const FileResult&;
    const auto add = [&](TableColumn column, const TableBuilder<FileResult>::ValueOf& value) {
        column.kind = TableColumn::Kind::Count;
        column.summed = true;
        builder.column(column, value);
    };
    add({.title = Text::tr("Timepoints"), .key = "windows"}, [](Entry r) { return r.counts.windows; });
    add({.title = Text::tr("States"), .key = "states"}, [](Entry r) { return r.counts.states; });
    add({.title = Text::tr("Operations"), .key = "operations"}, [](Entry r) { return r.counts.operations; });
    add({.title = Text::tr("Daily totals"), .key = "daily_rows"}, [](Entry r) { return r.counts.dailyRows; });
    add({.title = Text::tr("Names"), .help = Text::tr("Ids that got a name from a list."), .key = "names"},
        [](Entry r) { return r.counts.names; });
    add({.title = Text::tr("Updated"),
         .help = Text::tr("Rows that replaced or filled in stored figures."),
         .key = "updated"},
        [](Entry r) { return r.counts.updated; });
    add({.title = Text::tr("Duplicates"),
         .help = Text::tr("Rows of something that was stored already."),
         .key = "duplicates"},
        [](Entry r) { return r.counts.duplicates; });
    add({.title = Text::tr("Conflicts"),
         .help = Text::tr("Duplicates whose figures differ from the earlier ones, which were kept."),
         .key = "conflicts"},
        [](Entry r) { return r.counts.conflicts; });
    add({.title = Text::tr("Skipped"),
         .help = Text::tr("Other types of event, totals, and timepoints without figures."),
         .key = "skipped"},
        [](Entry r) { return r.skipped; });
    add({.title = Text::tr("Rejected"), .help = Text::tr("Rows that could not be read."), .key = "rejected"},
        [](Entry r) { return r.rejected; });
}

void noteCount(QStringList& notes, std::int64_t count, const QString& one, const QString& many) {
    if (count > 0)
        notes << format::counted(count, one, many);
}

QString addedSentence(const WriteCounts& counts) {
    QStringList added;
    noteCount(added, counts.windows, Text::tr("%1 timepoint"), Text::tr("%1 timepoints"));
    noteCount(added, counts.states, Text::tr("%1 state change"), Text::tr("%1 state changes"));
    noteCount(added, counts.operations, Text::tr("%1 operation"), Text::tr("%1 operations"));
    noteCount(added, counts.dailyRows, Text::tr("%1 daily total"), Text::tr("%1 daily totals"));
    noteCount(added, counts.names, Text::tr("%1 name"), Text::tr("%1 names"));
    noteCount(added, counts.onDemandSummaries, Text::tr("%1 on-demand summary"), Text::tr("%1 on-demand summaries"));
    noteCount(added, counts.notes, Text::tr("%1 note"), Text::tr("%1 notes"));
    return added.isEmpty() ? Text::tr("Nothing new was added.") : Text::tr("Added %1.").arg(added.join(", "));
}

/// Only some files' times need an offset, so among others they are named.
QStringList offsetSentences(const ImportResult& result) {
    std::map<std::chrono::minutes, QStringList> namesByOffset;
    for (const FileResult& file : result.files) {
        if (file.utcOffset)
            namesByOffset[*file.utcOffset] << QFileInfo(file.name).fileName();
    }
    QStringList sentences;
    for (const auto& [offset, names] : namesByOffset) {
        QString times = Text::tr("Times");
        if (names.size() < std::ssize(result.files))
            times = names.size() == 1 ? Text::tr("The times in %1").arg(names.front())
                                      : Text::tr("The times in %1 of the files").arg(format::count(names.size()));
        sentences << Text::tr("%1 were read as UTC%2; if that is wrong, take the import back (Ctrl+H).")
                         .arg(times, format::utcOffset(offset));
    }
    return sentences;
}

} // namespace

QString importSentence(const ImportResult& result) {
    const FileResult total = result.total();
    const auto files = [&](FileResult::Outcome outcome) {
        return std::ranges::count(result.files, outcome, &FileResult::outcome);
    };
    QStringList sentences;
    if (result.has(FileResult::Outcome::Cancelled))
        sentences << Text::tr("The import was cancelled. Import again to add the rest.");
    sentences << addedSentence(total.counts);
    noteCount(sentences, total.counts.updated, Text::tr("%1 row updated stored figures."),
              Text::tr("%1 rows updated stored figures."));
    noteCount(sentences, total.counts.duplicates, Text::tr("%1 duplicate."), Text::tr("%1 duplicates."));
    noteCount(sentences, total.counts.conflicts, Text::tr("%1 of them has other figures."),
              Text::tr("%1 of them have other figures."));
    noteCount(sentences, total.skipped, Text::tr("%1 other event skipped."), Text::tr("%1 other events skipped."));
    noteCount(sentences, total.rejected, Text::tr("%1 row rejected."), Text::tr("%1 rows rejected."));
    noteCount(sentences, files(FileResult::Outcome::Failed), Text::tr("%1 file failed."), Text::tr("%1 files failed."));
    noteCount(sentences, files(FileResult::Outcome::PassedOver), Text::tr("%1 file or sheet passed over."),
              Text::tr("%1 files or sheets passed over."));
    sentences += offsetSentences(result);
    return sentences.join(' ');
}

QString syncSentence(const ImportResult& result) {
    const FileResult total = result.total();
    const bool hasFailed = result.has(FileResult::Outcome::Failed);
    if (hasFailed && total.rows == 0)
        return Text::tr("The sync failed.");
    QStringList sentences{addedSentence(total.counts)};
    noteCount(sentences, total.rejected, Text::tr("%1 row rejected."), Text::tr("%1 rows rejected."));
    if (hasFailed)
        sentences << Text::tr("Part of the sync failed.");
    return sentences.join(' ');
}

QString syncNotice(const ImportResult& result) {
    auto telling = std::ranges::find(result.files, FileResult::Outcome::Failed, &FileResult::outcome);
    if (telling == result.files.end())
        telling = std::ranges::find_if_not(result.files, &QString::isEmpty, &FileResult::message);
    if (telling == result.files.end())
        return syncSentence(result);
    if (telling == result.files.begin()) // It is of the source as a whole.
        return syncSentence(result) + ' ' + telling->message;
    return syncSentence(result) + ' ' + Text::tr("%1: %2").arg(telling->name, telling->message);
}

Table importedFileTable(const ImportResult& result) {
    std::vector<FileResult> files = result.files;
    std::ranges::stable_partition(files, [](const FileResult& file) { return !file.messages({}).isEmpty(); });
    TableBuilder builder(std::move(files));
    builder.column({.title = Text::tr("File")}, [](const FileResult& file) { return QFileInfo(file.name).fileName(); });
    builder.column({.title = Text::tr("Result")}, [](const FileResult& file) { return outcomeName(file.outcome); });
    addImportCounts(builder);
    Table table = builder.build();
    if (result.files.size() > 1)
        table.totalLabel = Text::tr("Total");
    return table;
}

Table importRecord(const ImportResult& result) {
    TableBuilder builder(std::vector<FileResult>{result.total()});
    addImportCounts(builder);
    const bool hasOnDemand = result.total().counts.onDemandSummaries > 0;
    builder.column({.title = hasOnDemand ? Text::tr("On-demand summaries") : QString(),
                    .kind = TableColumn::Kind::Count,
                    .key = "on_demand_summaries"},
                   [](const FileResult& total) { return total.counts.onDemandSummaries; });
    Table table = builder.build();
    table.forScripts.leadingKeys = {"windows", "states",   "operations", "duplicates",
                                    "skipped", "rejected", "updated",    "conflicts"};
    return table;
}

} // namespace headroom
