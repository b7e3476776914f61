#pragma once

#include "core/storage/store_editor.h"

#include <QTimeZone>

/// The edits that the window and the command line offer.
namespace headroom {

/// A change to the store, with all that is said about it.
struct Edit {
    /// Asked first, with what will happen and the word to confirm it. Empty where nothing is lost.
    QString question{};
    QString consequence{};
    QString confirmation{};
    /// While it runs, and after.
    QString doing;
    QString done;
    std::function<void(StoreEditor&)> apply;
};

/// An empty name goes back to the recorded one.
Edit renameEdit(const Capacity& capacity, const QString& name);
Edit removeCapacityEdit(const Capacity& capacity);
Edit removeRangeEdit(const Capacity& capacity, TimeRange range, const QTimeZone& zone);
Edit saveNoteEdit(const Note& note);
Edit removeNoteEdit(const Note& note);
/// One or more, in one step.
Edit takeBackEdit(std::span<const ImportEntry> entries);

} // namespace headroom
