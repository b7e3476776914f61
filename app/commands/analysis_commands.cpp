#include "app/subcommand.h"
#include "core/history/cause_text.h"
#include "core/history/incident_analysis.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/settings/settings.h"
#include "ui/report/report.h"

#include <QDir>

namespace headroom {
namespace {

/// A workload goes by its code, as in `top`.
Value nameValue(const Consumer& consumer) {
    return textOrNothing(qstr(consumer.name));
}

Value idValue(const Consumer& consumer) {
    return consumer.by == Dimension::Workload ? nameValue(consumer) : textOrNothing(qstr(consumer.id));
}

/// The cause or, with no earlier day to compare with, the largest load. Null where that would mislead.
const Contributor* listedCause(const Causes& causes) {
    return causes.finding == CauseFinding::NoHistory ? &causes.contributors.front() : causes.cause();
}

Exit runIncidents(const Invocation& call) {
    call.withHistory([&](const History& history, TimeRange range) {
        TableWriter table(call.format(),
                          {"start", "end", "worst_stage", "throttled_minutes", "peak_overage_cu_s", "ended", "ongoing",
                           "cause", "cause_share_pct", "cause_basis"},
                          printResult);
        const std::vector<IncidentFacts> incidents = describeIncidents(history, range);
        const std::vector<Causes> causes = leadingCauses(history, incidents);
        for (std::size_t row = 0; row < incidents.size(); ++row) {
            const IncidentFacts& facts = incidents[row];
            const Incident& incident = facts.incident;
            const Contributor* cause = listedCause(causes[row]);
            table.add({Instant(incident.range.start), Instant(incident.range.end), stageCode(incident.worstStage),
                       minutesOf(incident.timeThrottled), toCuS(facts.peakDebtCuMs),
                       textOrNothing(endingCode(facts.ending)), facts.ongoing,
                       cause != nullptr ? nameValue(cause->consumer) : Value(),
                       cause != nullptr ? causes[row].sharePctOf(*cause) : kUnknown, findingCode(causes[row].finding)});
        }
        table.finish();
        if (std::ranges::count(causes, CauseFinding::NoHistory, &Causes::finding) > 0)
            printMessage(Text::tr("Where cause_basis is no_history, there was no earlier day to compare with: cause is "
                                  "only the largest load."));
        if (history.aggregate(range).timeIn(Stage::Unknown) > 0s)
            printMessage(
                Text::tr("Some windows have no threshold lines or State events, so incidents may be missing."));
    });
    return Exit::Done;
}

Exit runTop(const Invocation& call) {
    const auto by = static_cast<Dimension>(call.choice("by", {"workload", "workspace", "item", "operation", "user"}));
    call.withHistory([&](const History& history, TimeRange) {
        const Ranking ranking = rankConsumers(history, call.range(spanWithOperations(history)), by);
        QStringList columns{"name", "cu_s", "share_pct"};
        if (by == Dimension::Item)
            columns << "workspace";
        columns << "id"
                << "kind";
        TableWriter table(call.format(), columns, printResult);
        for (const auto& [consumer, cuMs] : ranking.entries) {
            std::vector<Value> values{nameValue(consumer), toCuS(cuMs), percentOf(cuMs, ranking.totalCuMs)};
            if (by == Dimension::Item)
                values.push_back(textOrNothing(qstr(consumer.workspace)));
            values.push_back(idValue(consumer));
            values.push_back(textOrNothing(qstr(consumer.kind)));
            table.add(values);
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
    const ReportChoices choices{.look = {.zone = call.zone()},
                                .prices = settings::prices(),
                                .terms = call.sizingTerms(),
                                .withUsers = call.has("with-users")};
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
        writeWholeFile(path, renderReport(makeReport(history, range, choices)));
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
