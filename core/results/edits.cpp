#include "core/results/edits.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/model/text.h"

#include <QFileInfo>

namespace headroom {
namespace {

Edit removalEdit(const QString& question, const QString& consequence, const std::function<void(StoreEditor&)>& apply) {
    return {.question = question,
            .consequence = consequence + ' ' + Text::tr("This cannot be undone."),
            .confirmation = Text::tr("Remove"),
            .doing = Text::tr("Removing"),
            .done = Text::tr("The data was removed."),
            .apply = apply};
}

/// The command line knows an import only by its number.
QString importsInWords(std::span<const ImportEntry> entries) {
    if (entries.size() != 1)
        return Text::tr("%1 imports").arg(format::count(std::ssize(entries)));
    const ImportEntry& entry = entries.front();
    if (entry.name.isEmpty())
        return Text::tr("import %1").arg(static_cast<int>(entry.id));
    return Text::tr("the import of %1").arg(QFileInfo(entry.name).fileName());
}

} // namespace

Edit renameEdit(const Capacity& capacity, const QString& name) {
    return {.doing = Text::tr("Renaming"),
            .done = Text::tr("The capacity was renamed."),
            .apply = [key = capacity.key, name](StoreEditor& editor) { editor.rename(key, name); }};
}

Edit removeCapacityEdit(const Capacity& capacity) {
    return removalEdit(Text::tr("Remove %1 from the store?").arg(capacity.name),
                       format::counted(capacity.windows,
                                       Text::tr("Its %1 timepoint, its operations and its daily totals are deleted."),
                                       Text::tr("Its %1 timepoints, its operations and its daily totals are deleted.")),
                       [key = capacity.key](StoreEditor& editor) { editor.removeCapacity(key); });
}

Edit removeRangeEdit(const Capacity& capacity, TimeRange range, const QTimeZone& zone) {
    return removalEdit(
        Text::tr("Remove %1 (%2) from %3?")
            .arg(format::range(range, zone), QString::fromUtf8(zone.id()), capacity.name),
        Text::tr("%1 of timepoints, state changes and operations are deleted, and the daily totals of its whole days.")
            .arg(format::duration(range.length())),
        [key = capacity.key, range](StoreEditor& editor) { editor.removeRange(key, range); });
}

Edit saveNoteEdit(const Note& note) {
    return {.doing = Text::tr("Saving a note"),
            .done = Text::tr("The note was saved."),
            .apply = [note](StoreEditor& editor) { editor.notes().save(note); }};
}

Edit removeNoteEdit(const Note& note) {
    constexpr qsizetype kLongestQuote = 200;
    Edit edit = removalEdit(Text::tr("Remove this note?"), Text::tr("“%1”").arg(shortened(note.text, kLongestQuote)),
                            [id = note.id](StoreEditor& editor) { editor.notes().remove(id); });
    edit.done = Text::tr("The note was removed.");
    return edit;
}

Edit takeBackEdit(std::span<const ImportEntry> entries) {
    const QString what = importsInWords(entries);
    std::vector<ImportId> ids(entries.size());
    std::ranges::transform(entries, ids.begin(), &ImportEntry::id);
    return {.question = Text::tr("Take back %1?").arg(what),
            .consequence = Text::tr("The data is removed, and figures that it replaced come back. What another import "
                                    "also brought stays, and so do notes. No file is touched."),
            .confirmation = Text::tr("Take back"),
            .doing = Text::tr("Taking back %1").arg(what),
            .done = Text::tr("Took back %1.").arg(what),
            .apply = [ids](StoreEditor& editor) { editor.takeBack(ids); }};
}

} // namespace headroom
