#include "app/commands/workspace_lookup.h"
#include "app/subcommand.h"
#include "core/results/consumer_results.h"
#include "core/results/incident_results.h"
#include "core/settings/settings.h"
#include "ui/report/report.h"

#include <QDir>

namespace headroom {
namespace {

QCommandLineOption allOption() {
    return {"all", Text::tr("All recorded capacities together.")};
}

void printIncidents(const Invocation& call, std::span<const Capacity> capacities, const HistorySource& historyOf) {
    std::vector<PlacedIncident> incidents;
    bool hasUnknownStages = false;
    for (const Capacity& capacity : capacities) {
        const History& history = historyOf(capacity);
        const TimeRange range = call.range(capacity.span);
        incidents.append_range(incidentsOf(history, range));
        hasUnknownStages = hasUnknownStages || history.aggregate(range).timeIn(Stage::Unknown) > 0s;
    }
    findCauses(incidents, historyOf);
    std::ranges::stable_sort(incidents, {}, [](const PlacedIncident& each) { return each.facts.incident.range.start; });
    printTable(incidentTable(incidents, call.has("all") ? std::nullopt : std::optional(capacities.front())),
               call.format());
    printNotes(incidentNotes(incidents, hasUnknownStages, call.format()));
}

Exit runIncidents(const Invocation& call) {
    if (call.has("all")) {
        call.withCapacities(Invocation::Spanning::Recorded,
                            [&](const Tenant& tenant) { printIncidents(call, tenant.capacities, tenant.historyOf); });
        return Exit::Done;
    }
    call.withHistory([&](const History& history, TimeRange) {
        printIncidents(call, std::span(&history.capacity(), 1),
                       [&](const Capacity&) -> const History& { return history; });
    });
    return Exit::Done;
}

Dimension dimensionOfTop(const Invocation& call) {
    if (call.has("workspace") && !call.has("by"))
        return Dimension::Item;
    const auto by =
        static_cast<Dimension>(call.choice("by", {"workload", "workspace", "item", "operation", "user", "domain"}));
    if (call.has("workspace") && by == Dimension::Workload)
        throw UsageError(
            Text::tr("The data has no workloads by workspace. With --workspace, rank by item, operation or user."));
    return by;
}

Exit runTop(const Invocation& call) {
    const Dimension by = dimensionOfTop(call);
    call.withHistory([&](const History& history, TimeRange) {
        const Accounts accounts = call.accountsAround(history);
        const TimeRange range = call.range(spanOfAllLoad(history));
        const Dimension wholeBy = call.has("workspace") ? Dimension::Workspace : by;
        Ranking ranking = rankWithTotals(history, range, wholeBy);
        const CapacityBill bill = billOf(accounts, std::span(&history.capacity(), 1), ranking.range).capacities.front();
        BillSplit split = BillSplit::of(history, bill, ranking, wholeBy, Unused::Separate, accounts);
        if (call.has("workspace")) {
            const Consumer workspace = workspaceNamed(history, call.required("workspace"));
            ranking = rankWithin(history, range, by, workspace);
            split = BillSplit::within(split, workspace, ranking);
        }
        printTable(consumerTable(ranking, std::nullopt, by, accounts.listPricesOf(history.capacity()), &split),
                   call.format());
        printNotes(rankingNotes(ranking, history.capacity(), QTimeZone::utc()) << unexplainedNote(ranking));
    });
    return Exit::Done;
}

Exit runReport(const Invocation& call) {
    const QString path = call.required("out");
    if (imageFormatOf(path) != ImageFormat::Pdf)
        call.reject("out", Text::tr("Give a file name that ends in .pdf."));
    const ReportChoices choices{.look = {.zone = call.zone()},
                                .defaultPrices = settings::prices(),
                                .terms = call.sizingTerms(),
                                .withUsers = call.has("with-users")};
    const auto write = [&](const History& history, TimeRange) {
        TimeRange range = call.range(history.capacity().mainSpan());
        if (call.has("incident"))
            range = framed(call.incident(history)).within(history.capacity().span);
        if (!range.overlaps(history.capacity().extent()))
            throw Error(Text::tr("No timepoints are stored in this range, so there is nothing to report."));
        writeWholeFile(path, renderReport(makeReport(history, range, choices)));
    };
    const auto writeAll = [&](const Tenant& tenant) {
        const TimeRange range = call.range(extentOf(tenant.capacities));
        if (!range.overlaps(extentOf(tenant.capacities)))
            throw Error(Text::tr("No timepoints are stored in this range, so there is nothing to report."));
        writeWholeFile(path, renderReport(makeTenantReport(tenant.capacities, tenant.historyOf, range, choices)));
    };
    if (call.has("all") && call.has("incident"))
        throw UsageError(Text::tr("An incident is one capacity's, so --incident does not go with --all."));
    if (call.has("all"))
        call.withCapacities(Invocation::Spanning::Recorded, writeAll, path);
    else
        call.withHistory(write, path);
    printMessage(Text::tr("Wrote %1").arg(QDir::toNativeSeparators(path)));
    return Exit::Done;
}

} // namespace

Subcommand incidentsCommand() {
    return {"incidents",
            {},
            Text::tr("List the throttling episodes, oldest first."),
            historyOptions() << allOption(),
            runIncidents};
}

Subcommand topCommand() {
    return {"top",
            {},
            Text::tr("Rank the billable load of a range, largest first."),
            historyOptions()
                << QCommandLineOption(
                       "by", Text::tr("workload, workspace, item, operation, user or domain. Default: workload."),
                       "WHAT", "workload")
                << QCommandLineOption("workspace", Text::tr("Only this workspace, by default by item."), "NAME|ID"),
            runTop};
}

Subcommand reportCommand() {
    const QList<QCommandLineOption> own{
        {"out", Text::tr("The PDF to write. Required."), "FILE"},
        {"incident", Text::tr("Report on the incident at this time, in place of a range."), "TIME"},
        allOption(),
        withUsersOption(),
        zoneOption()};
    return {"report",
            {},
            Text::tr("Write a PDF report on a range, an incident or all capacities."),
            own + sizingOptions() + historyOptions(),
            runReport,
            true};
}

} // namespace headroom
