#include "app/commands/workspace_lookup.h"
#include "app/subcommand.h"
#include "core/history/incident_analysis.h"
#include "core/output/hand_over.h"
#include "core/results/consumer_titles.h"
#include "core/results/note_results.h"
#include "core/results/outage_results.h"
#include "core/settings/settings.h"
#include "core/storage/store_editor.h"

#include <QDir>
#include <QFileInfo>

namespace headroom {
namespace {

Exit runNote(const Invocation& call) {
    Note note{.at = call.time("at"), .text = call.arguments().front()};
    if (call.has("to"))
        note.to = call.time("to");
    if (const QString fault = faultOf(note); !fault.isEmpty())
        throw UsageError(fault);
    Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
    const Capacity capacity = call.capacity(store);
    note.capacityId = capacity.id;
    editStore(store, [&](StoreEditor& editor) { note.id = editor.notes().save(note); });
    printTable(noteTable({note}, {capacity}), call.format());
    return Exit::Done;
}

Exit runNotes(const Invocation& call) {
    const TimeRange range = call.range(kPlausibleTime);
    Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
    if (const auto id = call.number("remove", 1e15))
        editStore(store, [&](StoreEditor& editor) { editor.notes().remove(std::llround(*id)); });
    const NoteTable table(store.database());
    std::vector<Note> notes = call.has("capacity") ? table.of(call.capacity(store).id) : table.all();
    std::erase_if(notes, [&](const Note& note) { return !note.range().overlaps(range); });
    printTable(noteTable(std::move(notes), store.capacities()), call.format());
    return Exit::Done;
}

Exit runShare(const Invocation& call) {
    const QString path = call.required("out");
    if (QFileInfo(path).suffix().toLower() != kHandOverSuffix)
        call.reject("out", Text::tr("Give a file name that ends in .headroom."));
    const auto write = [&](const History& history, TimeRange) {
        HandOver handOver{.range = call.range(spanOfAllLoad(history)), .withUsers = call.has("with-users")};
        if (call.has("incident"))
            handOver.range = framed(call.incident(history));
        if (call.has("workspace"))
            handOver.workspace = workspaceNamed(history, call.required("workspace"));
        else if (call.has("incident"))
            handOver.moreNotes = causeNotesIn(history, handOver.range, handOver.withUsers);
        SafeFile file(path);
        writeHandOver(history, handOver, file.sink());
        file.commit();
    };
    call.withHistory(write, path);
    printMessage(Text::tr("Wrote %1").arg(QDir::toNativeSeparators(path)));
    return Exit::Done;
}

Exit runStatus(const Invocation& call) {
    const StatusTerms terms{.now = currentInstant(),
                            .rules = settings::alerts().rules,
                            .defaultPrices = settings::prices(),
                            .zone = call.zone(),
                            .withUsers = call.has("with-users")};
    call.withCapacities(Invocation::Spanning::Recorded, [&](const Tenant& tenant) {
        const QString text = statusText(tenant.capacities, tenant.historyOf, terms);
        if (call.format() == TableFormat::Table) {
            printResult(text.toStdString() + '\n');
            return;
        }
        TableBuilder builder(std::vector{text});
        builder.column({.key = "text"}, [](const QString& all) { return all; });
        printRecord(builder.build(), call.format());
    });
    return Exit::Done;
}

} // namespace

Subcommand noteCommand() {
    return {"note",
            "TEXT",
            Text::tr("Add a note on a time or a range."),
            {capacityOption(),
             {"at", Text::tr("Its time or start, in ISO 8601; UTC unless it has an offset. Required."), "TIME"},
             {"to", Text::tr("Its end, which is not included."), "TIME"}},
            runNote};
}

Subcommand notesCommand() {
    const QList<QCommandLineOption> own{anyCapacityOption(),
                                        {"remove", Text::tr("First remove the note with this id."), "ID"}};
    return {"notes", {}, Text::tr("List the notes, oldest first."), own + rangeOptions(), runNotes};
}

Subcommand shareCommand() {
    const QList<QCommandLineOption> own{
        {"out", Text::tr("The file to write, which ends in .headroom. Required."), "FILE"},
        {"incident", Text::tr("The incident at this time, in place of a range."), "TIME"},
        {"workspace", Text::tr("Only this workspace's operations."), "NAME|ID"},
        withUsersOption(),
        capacityOption()};
    return {"share",
            {},
            Text::tr("Write a range with its notes as a file that a colleague imports."),
            own + rangeOptions(),
            runShare};
}

Subcommand statusCommand() {
    return {"status",
            {},
            Text::tr("Say what is happening now, as text for a chat."),
            {anyCapacityOption(), zoneOption(), withUsersOption()},
            runStatus};
}

} // namespace headroom
