#include "core/results/note_results.h"

#include "core/model/error.h"
#include "core/model/format.h"
#include "core/results/cause_results.h"
#include "core/results/columns.h"

namespace headroom {

QString timeOfNote(const Note& note, const QTimeZone& zone) {
    return note.to ? format::range(note.range(), zone) : format::shortTime(note.at, zone);
}

QString noteSentence(const Note& note, const QTimeZone& zone) {
    return Text::tr("%1: %2").arg(timeOfNote(note, zone), note.text.simplified());
}

QString notesFootnote(std::span<const Note> notes, const QTimeZone& zone) {
    constexpr std::size_t kMostListed = 4;
    constexpr qsizetype kMostCharacters = 200;
    QStringList parts;
    for (const Note& note : notes.first(std::min(kMostListed, notes.size())))
        parts << shortened(noteSentence(note, zone), kMostCharacters);
    if (notes.size() > kMostListed)
        parts << Text::tr("and %1 more").arg(format::count(std::ssize(notes) - parts.size()));
    return notes.empty() ? QString() : Text::tr("Notes: %1").arg(parts.join(QStringLiteral("  ·  ")));
}

std::vector<Note> causeNotesIn(const History& history, TimeRange range, bool withUsers, const std::stop_token& stop) {
    constexpr std::size_t kMostCauses = 12;
    std::vector<IncidentFacts> incidents = describeIncidents(history, range);
    std::ranges::stable_sort(incidents, &Incident::worseThan, &IncidentFacts::incident);
    std::vector<Note> notes;
    for (const IncidentFacts& facts : std::span(incidents).first(std::min(kMostCauses, incidents.size()))) {
        const Causes causes = attribute(history, facts.incident, withUsers, stop).causes;
        if (isExplanation(causes.finding))
            notes.push_back(
                {.at = std::max(range.start, facts.incident.range.start),
                 .text = shortened(Text::tr("%1 That is by the sender's history.").arg(causeHeadline(causes)),
                                   kLongestNoteCharacters)});
    }
    return notes;
}

Table noteTable(std::vector<Note> notes, std::vector<Capacity> capacities) {
    using Entry = const Note&;
    TableBuilder builder(std::move(notes));
    builder.column({.key = "id"}, [](Entry r) { return r.id; });
    const QString capacityTitle = capacities.empty() ? QString() : Text::tr("Capacity");
    builder.column({.title = capacityTitle, .key = "capacity"}, [all = std::move(capacities)](Entry r) {
        const auto capacity = std::ranges::find(all, r.capacityId, &Capacity::id);
        return capacity != all.end() ? capacity->name : r.capacityId;
    });
    builder.column({.title = Text::tr("At"), .kind = ColumnKind::Time, .key = "at"}, [](Entry r) { return r.at; });
    builder.linksTo([](Entry r) { return linkTo(r.range(), r.capacityId); });
    builder.column({.title = Text::tr("To"), .kind = ColumnKind::Time, .key = "to"},
                   [](Entry r) { return timeValue(r.to); });
    builder.column({.title = Text::tr("Note"), .key = "text"}, [](Entry r) { return r.text; });
    builder.column({.title = Text::tr("Id"), .kind = ColumnKind::Count}, [](Entry r) { return r.id; });
    Table table = builder.build();
    table.emptyNote = Text::tr("There are no notes.");
    return table;
}

} // namespace headroom
