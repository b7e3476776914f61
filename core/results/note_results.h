#pragma once

#include "core/history/history.h"
#include "core/results/table.h"

namespace headroom {

/// "Tue 17 Mar 08:06", or a range.
QString timeOfNote(const Note& note, const QTimeZone& zone);
/// With its time, on one line.
QString noteSentence(const Note& note, const QTimeZone& zone);
/// For the foot of a picture: the first few, and how many more there are.
QString notesFootnote(std::span<const Note> notes, const QTimeZone& zone);

/// The causes of a range's worst incidents, for someone who lacks the earlier days that tell them.
std::vector<Note> causeNotesIn(const History& history, TimeRange range, bool withUsers,
                               const std::stop_token& stop = {});

/// A note whose capacity is not among `capacities` goes by its id. Without any, there is no such column.
Table noteTable(std::vector<Note> notes, std::vector<Capacity> capacities);

} // namespace headroom
