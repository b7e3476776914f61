#include "app/subcommand.h"
#include "core/storage/store_editor.h"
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

Exit runImports(const Invocation& call) {
    Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
    TableWriter table(call.format(), {"id", "time", "windows", "states", "operations", "updated", "capacities", "name"},
                      printResult);
    for (const ImportEntry& entry : listImports(store))
        table.add({static_cast<std::int64_t>(entry.id), Instant(std::chrono::floor<std::chrono::seconds>(entry.at)),
                   entry.counts.windows, entry.counts.states, entry.counts.operations, entry.counts.updated,
                   entry.capacities, entry.name});
    table.finish();
    return Exit::Done;
}

Exit runTakeBack(const Invocation& call) {
    const int id = call.arguments().front().toInt();
    if (id <= 0)
        throw UsageError(Text::tr("An import is named by its id, which \"headroom imports\" lists."));
    requireConfirmation(call);
    Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
    editStore(store, [&](StoreEditor& editor) { editor.takeBack(ImportId{id}); });
    return Exit::Done;
}

Exit runRename(const Invocation& call) {
    Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
    editStore(store, [&](StoreEditor& editor) { editor.rename(call.capacity(store).key, call.arguments().front()); });
    return Exit::Done;
}

Exit runRemove(const Invocation& call) {
    call.required("capacity");
    const TimeRange range = call.range(kPlausibleTime);
    requireConfirmation(call);
    Store store = call.openStore(Store::IfMissing::ReadAsEmpty);
    editStore(store, [&](StoreEditor& editor) { editor.removeRange(call.capacity(store).key, range); });
    return Exit::Done;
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
