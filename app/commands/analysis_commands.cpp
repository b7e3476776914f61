#include "app/subcommand.h"
#include "core/history/causes.h"
#include "core/history/incident_analysis.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "ui/report/report.h"

#include <QDir>

namespace headroom {
namespace {

Exit runIncidents(const Invocation& call) {
    call.withHistory([&](const History& history, TimeRange range) {
        TableWriter table(call.format(),
                          {"start", "end", "worst_stage", "throttled_minutes", "peak_overage_cu_s", "ended", "ongoing"},
                          printResult);
        for (const IncidentFacts& facts : describeIncidents(history, range)) {
            const Incident& incident = facts.incident;
            table.add({Instant(incident.range.start), Instant(incident.range.end), stageCode(incident.worstStage),
                       minutesOf(incident.timeThrottled), toCuS(facts.peakDebtCuMs),
                       textOrNothing(endingCode(facts.ending)), facts.ongoing});
        }
        table.finish();
        if (history.aggregate(range).timeIn(Stage::Unknown) > 0s)
            printMessage(
                Text::tr("Some windows have no threshold lines or State events, so incidents may be missing."));
    });
    return Exit::Done;
}

Exit runTop(const Invocation& call) {
    const auto by = static_cast<Dimension>(call.choice("by", {"workload", "workspace", "item", "operation", "user"}));
    call.withHistory([&](const History& history, TimeRange range) {
        const Ranking ranking = rankConsumers(history, range, by);
        const QStringList columns =
            QStringList{"name", "cu_s", "share_pct", "workspace"}.first(by == Dimension::Item ? 4 : 3);
        TableWriter table(call.format(), columns, printResult);
        for (const auto& [consumer, cuMs] : ranking.entries) {
            const std::array<Value, 4> values{textOrNothing(qstr(consumer.name)), toCuS(cuMs),
                                              percentOf(cuMs, ranking.totalCuMs),
                                              textOrNothing(qstr(consumer.workspace))};
            table.add(std::span(values).first(static_cast<std::size_t>(columns.size())));
        }
        table.finish();
        if (ranking.restCuMs > 0)
            printMessage(
                Text::tr(
                    "%1 of the load is not explained. Summary events give workloads, and Operation events the rest.")
                    .arg(format::percent(percentOf(ranking.restCuMs, ranking.totalCuMs))));
    });
    return Exit::Done;
}

Exit runReport(const Invocation& call) {
    const QString path = call.required("out");
    if (imageFormatOf(path) != ImageFormat::Pdf)
        call.reject("out", Text::tr("a file name that ends in .pdf"));
    Look look;
    look.zone = call.zone();
    look.prices = Prices::saved();
    look.plan.terms = call.sizingTerms();
    call.withHistory([&](const History& history, TimeRange range) {
        history.store().refuseToOverwrite(path);
        if (call.has("incident")) {
            const auto found = describeIncidents(history, TimeRange::of(timepointOf(call.time("incident"))));
            if (found.empty())
                throw Error(Text::tr("There was no incident at that time. \"headroom incidents\" lists them."));
            range = framed(found.front().incident).within(history.capacity().span);
        }
        if (!range.overlaps(history.capacity().span))
            throw Error(Text::tr("No windows are stored in this range, so there is nothing to report."));
        writeWholeFile(path, renderReport(makeReport(history, range, look, call.has("with-users"))));
    });
    printMessage(Text::tr("Wrote %1").arg(QDir::toNativeSeparators(path)));
    return Exit::Done;
}

} // namespace

Subcommand incidentsCommand() {
    return {"incidents", {}, Text::tr("List the throttling episodes, oldest first."), historyOptions(), runIncidents};
}

Subcommand topCommand() {
    return {"top",
            {},
            Text::tr("Rank the billable load of a range, largest first."),
            historyOptions() << QCommandLineOption(
                "by", Text::tr("workload, workspace, item, operation or user. Default: workload."), "WHAT", "workload"),
            runTop};
}

Subcommand reportCommand() {
    const QList<QCommandLineOption> own{
        {"out", Text::tr("The PDF to write. Required."), "FILE"},
        {"incident", Text::tr("Report on the incident at this time, in place of a range."), "TIME"},
        {"with-users", Text::tr("Name users. They are left out by default.")},
        zoneOption()};
    return {"report",
            {},
            Text::tr("Write a PDF report on a range or an incident."),
            own + sizingOptions() + historyOptions(),
            runReport,
            true};
}

} // namespace headroom
