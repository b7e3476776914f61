#include "core/model/note.h"

#include "core/model/error.h"
#include "core/model/format.h"

namespace headroom {

QString faultOf(const Note& note) {
    if (note.text.trimmed().isEmpty())
        return Text::tr("A note needs some text.");
    if (note.text.size() > kLongestNoteCharacters)
        return Text::tr("A note may have up to %1 characters.").arg(format::count(kLongestNoteCharacters));
    if (note.to && *note.to <= note.at)
        return Text::tr("A note's end has to come after its start.");
    return {};
}

} // namespace headroom
