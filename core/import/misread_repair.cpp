#include "core/import/misread_repair.h"

#include "core/storage/store_editor.h"

#include <QFileInfo>

namespace headroom {
namespace {

/// `sentence` has %1 for the import's number and %2 for its name.
QString aboutImport(const QString& sentence, const MisreadImport& import) {
    return sentence.arg(QString::number(static_cast<int>(import.id)), QFileInfo(import.name).fileName());
}

QString howToTakeBack(const MisreadImport& import) {
    return Text::tr("Take it back with File > Take back an import, or \"headroom take-back %1\".")
        .arg(static_cast<int>(import.id));
}

} // namespace

void MisreadRepair::note(const DecodedChunk& chunk, const Conventions& conventions) {
    const bool isCuDetail = std::ranges::count(chunk.notes.tables, kCuDetailName, &SourceTable::modelName) > 0;
    for (const EventBatch& events : chunk.events) {
        if (chunk.isHeaderless && !events.operations.empty()) {
            TimeRange& range = headerlessOperations_[events.capacity.id];
            range = range.joined(events.operations.starts());
        }
        if (!isCuDetail)
            continue;
        const Timepoints offset = conventions.offsetFor(events.capacity.id).value_or(0min);
        for (const WindowRecord& record : events.windows) {
            const Window& window = record.window;
            cuDetailRows_[events.capacity.id].push_back({.start = window.start,
                                                         .writtenStart = window.start + offset,
                                                         .interactiveCuMs = window.interactiveCuMs,
                                                         .backgroundCuMs = window.backgroundCuMs});
        }
    }
}

QStringList MisreadRepair::finish(WriteGroup& group, const std::stop_token& stop) const {
    Store& store = group.store();
    QStringList sentences;
    for (const MisreadImport& import : importsThatMisread(store, cuDetailRows_)) {
        if (import.isReplaced) {
            group.catchUp(stop);
            StoreEditor(store, stop).takeBack(import.id);
            sentences << aboutImport(
                Text::tr("An earlier Headroom had stored these timepoints 1,000 times too small, as import %1 (%2). "
                         "That import has been taken back, and this one replaces it."),
                import);
        } else {
            sentences << aboutImport(
                             Text::tr(
                                 "An earlier Headroom stored import %1 (%2) 1,000 times too small. It holds timepoints "
                                 "that this file does not, so it is still there, and its wrong figures win."),
                             import)
                      << howToTakeBack(import) << Text::tr("Then import its file again.");
        }
    }
    for (const MisreadImport& import : importsThatMistookIds(store, headerlessOperations_)) {
        sentences << aboutImport(Text::tr("An earlier Headroom misread the event ids of import %1 (%2), and the "
                                          "operations that it kept now count twice."),
                                 import)
                  << howToTakeBack(import);
    }
    return sentences;
}

} // namespace headroom
