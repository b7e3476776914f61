#include "app/subcommand.h"
#include "core/results/edits.h"
#include "core/results/store_results.h"
#include "core/storage/store_file.h"

namespace headroom {
namespace {

QCommandLineOption confirmOption() {
    return {"yes", Text::tr("Confirm: this cannot be undone. Required.")};
}

void requireConfirmation(const Invocation& call) {
    if (!call.has("yes"))
        throw UsageError(Text::tr("This deletes stored data and cannot be undone. Add --yes to confirm."));
}

Exit applyEdit(const Invocation& call, const std::function<Edit(Store&)>& editOf) {
    Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
    const Edit edit = editOf(store);
    editStore(store, edit.apply);
    printMessage(edit.done);
    return Exit::Done;
}

Exit runImports(const Invocation& call) {
    Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
    printTable(importTable(listImports(store), QTimeZone::utc()), call.format());
    return Exit::Done;
}

Exit runTakeBack(const Invocation& call) {
    const int id = call.arguments().front().toInt();
    if (id <= 0)
        throw UsageError(Text::tr("An import is named by its id, which \"headroom imports\" lists."));
    requireConfirmation(call);
    ImportEntry entry;
    entry.id = ImportId{id};
    return applyEdit(call, [&](Store&) { return takeBackEdit({&entry, 1}); });
}

Exit runRename(const Invocation& call) {
    return applyEdit(call, [&](Store& store) { return renameEdit(call.capacity(store), call.arguments().front()); });
}

Exit runRemove(const Invocation& call) {
    call.required("capacity");
    const TimeRange range = call.range(kPlausibleTime);
    requireConfirmation(call);
    return applyEdit(call,
                     [&](Store& store) { return removeRangeEdit(call.capacity(store), range, QTimeZone::utc()); });
}

Exit runBackup(const Invocation& call) {
    backUpStore(call.storePath(), call.arguments().front());
    printMessage(Text::tr("Backed up to %1").arg(call.arguments().front()));
    return Exit::Done;
}

} // namespace

Subcommand importsCommand() {
    return {"imports", {}, Text::tr("List what was imported, newest first."), {}, runImports};
}

Subcommand takeBackCommand() {
    return {"take-back",
            "ID",
            Text::tr("Remove what one import added, and restore what it replaced."),
            {confirmOption()},
            runTakeBack};
}

Subcommand renameCommand() {
    return {"rename", "NAME", Text::tr("Give a capacity a name of your own."), {capacityOption()}, runRename};
}

Subcommand removeCommand() {
    const QCommandLineOption capacity("capacity", Text::tr("The capacity, by name or id. Required."), "NAME|ID");
    return {"remove",
            {},
            Text::tr("Remove a capacity or simulated run, or a range of one."),
            QList<QCommandLineOption>{capacity, confirmOption()} + rangeOptions(),
            runRemove};
}

Subcommand backupCommand() {
    return {"backup",
            "FILE",
            Text::tr("Write a complete copy of the store to a new file, even while it is in use."),
            {},
            runBackup};
}

} // namespace headroom
