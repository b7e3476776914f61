#include "core/live/sync_request.h"

#include "core/import/document_importer.h"

namespace headroom {

FileResult importReply(Store& store, const QString& sourceName, const Opener& open, const ImportOptions& options,
                       const std::stop_token& stop) {
    const QString name = Text::tr("Sync of %1 on %2").arg(sourceName, QDate::currentDate().toString(Qt::ISODate));
    WriteGroup group(store);
    FileResult result =
        importDocument(group, {.name = name, .open = open}, options, {.stop = stop, .part = DocumentPart{}});
    group.commit(stop);
    return result;
}

void addNote(FileResult& result, const QString& sentence) {
    if (!result.message.contains(sentence))
        result.message = (result.message + ' ' + sentence).trimmed();
}

void noteFailure(FileResult& result, const std::exception& failure) {
    result.outcome = FileResult::Outcome::Failed;
    addNote(result, explain(failure));
}

void noteEnd(FileResult& result, const std::exception& failure) {
    if (dynamic_cast<const Cancelled*>(&failure) == nullptr) {
        noteFailure(result, failure);
        return;
    }
    result.outcome = FileResult::Outcome::Cancelled;
    addNote(result, Text::tr("Cancelled; the next sync goes on from here."));
}

} // namespace headroom
