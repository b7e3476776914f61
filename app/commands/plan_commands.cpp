#include "app/commands/load_change_options.h"
#include "app/subcommand.h"
#include "core/model/format.h"
#include "core/model/text.h"
#include "core/output/series_table.h"
#include "core/planning/load_forecast.h"
#include "core/planning/replay.h"
#include "core/results/money/plan_results.h"
#include "core/results/recovery_results.h"
#include "core/results/replay_results.h"
#include "core/results/sizing_results.h"
#include "core/results/table_export.h"
#include "core/settings/settings.h"

namespace headroom {

namespace {

Exit runReplay(const Invocation& call) {
    const double sizeCu = call.sizeCu();
    call.withHistory([&](const History& history, TimeRange range) {
        if (asksForLoadChange(call)) {
            const PlanSubject subject = changedSubjectOf(call, call.accountsAround(history), history);
            const Plan plan{.settings = {.schedule = {.baseCu = sizeCu}}};
            writeSeries(
                history, [&](const auto& visit) { playPlan(subject, plan, visit); }, call.format(), printResult);
            printNotes(replayCaveats(subject.doubts.limits) + changedLoadNotes(subject));
            return;
        }
        writeSeries(
            history, [&](const auto& visit) { replay(history, range, sizeCu, visit); }, call.format(), printResult);
        printNotes(replayCaveats(replayLimitsOf(history, summarize(history, range))));
    });
    return Exit::Done;
}

Exit runRightsize(const Invocation& call) {
    const SizingTerms terms = call.sizingTerms();
    const TableFormat format = call.format();
    const SkuChoice skus = format != TableFormat::Table || call.has("all") ? SkuChoice::All : SkuChoice::ThatMatter;
    call.withHistory([&](const History& history, TimeRange range) {
        const Accounts accounts = call.accountsAround(history);
        const Prices prices = accounts.listPricesOf(history.capacity());
        std::optional<PlanSubject> changed;
        if (asksForLoadChange(call))
            changed = changedSubjectOf(call, accounts, history);
        SizingAdvice advice =
            adviseOnSize(changed ? surveySizes(*changed) : surveySizes(history, range), terms, prices);
        advice.paid = paidCuOf(accounts, changed ? changed->capacityIds() : QStringList{history.capacity().id});
        if (changed)
            printNotes(changedLoadNotes(*changed));
        const Table sizes = sizeTable(advice, prices, skus);
        if (format == TableFormat::Json) {
            printResult('{' + jsonMembersOf(sizingRecord(advice, prices)) + ",\n\"options\": ");
            printTable(sizes, format);
            printResult("}\n");
            return;
        }
        Conclusion conclusion = sizingConclusion(advice, prices);
        conclusion.points << prices.note();
        printConclusion(conclusion, format);
        printTable(sizes, format);
    });
    return Exit::Done;
}

void withForecast(const Invocation& call, const std::function<void(const Capacity&, const LoadForecast&)>& use) {
    const auto at = call.has("at") ? std::optional(timepointOf(call.time("at"))) : std::nullopt;
    call.withHistory([&](const History& history, TimeRange range) {
        const LoadForecast forecast =
            requireForecast(history, at.value_or(range.within(history.capacity().span).last()));
        use(history.capacity(), forecast);
        const QString from = Text::tr("From %1.").arg(qstr(format::iso(forecast.window().start)));
        printNotes(QStringList{from} + projectionBasis(forecast, history.capacity(), QTimeZone::utc()));
    });
}

Exit runRecover(const Invocation& call) {
    withForecast(call, [&](const Capacity& capacity, const LoadForecast& forecast) {
        const Prices prices = listPricesOf(capacity, settings::prices());
        const std::vector<RecoveryOption> options =
            recoveryOptions(forecast, capacity.skuAt(forecast.window().baseCu), prices);
        const LoadForecast::NewWork work = assumableWork(forecast, LoadForecast::NewWork::Usual);
        if (!isThrottling(forecast))
            printNotes({Text::tr("No throttling percentage is over 100%. For the ways out of an incident, give a time "
                                 "in it with --at."),
                        roomSentence(roomIn(forecast), {})});
        else if (call.format() == TableFormat::Table)
            printConclusion(recoveryConclusion(forecast, options, work, prices), TableFormat::Table);
        printTable(recoveryTable(forecast, options, work, prices), call.format());
    });
    return Exit::Done;
}

Exit runRoom(const Invocation& call) {
    const auto jobCuS = call.number("job", 1e12);
    const auto jobCuMs = jobCuS ? std::optional(toCuMs(*jobCuS)) : std::nullopt;
    withForecast(call, [&](const Capacity&, const LoadForecast& forecast) {
        const Room room = roomIn(forecast);
        if (call.format() == TableFormat::Table)
            printConclusion({.headline = roomSentence(room, jobCuMs)}, TableFormat::Table);
        printRecord(roomRecord(forecast, room, jobCuMs), call.format());
    });
    return Exit::Done;
}

QList<QCommandLineOption> forecastOptions() {
    return QList<QCommandLineOption>{
               {"at", Text::tr("A time in the timepoint to start from. Default: the end of the range."), "TIME"}} +
           historyOptions();
}

} // namespace

Subcommand replayCommand() {
    return {"replay",
            {},
            Text::tr("Print each timepoint as it would have been on another SKU."),
            QList<QCommandLineOption>{{"sku", Text::tr("The SKU, such as F32. Required."), "SKU"}} +
                loadChangeOptions() + historyOptions(),
            runReplay};
}

Subcommand rightsizeCommand() {
    return {"rightsize",
            {},
            Text::tr("Replay a range on every F SKU, price each, and recommend one."),
            (sizingOptions() << QCommandLineOption("all", Text::tr("List every SKU. CSV and JSON always do."))) +
                loadChangeOptions() + historyOptions(),
            runRightsize};
}

Subcommand recoverCommand() {
    return {"recover",
            {},
            Text::tr("Compare waiting, scaling up, pausing and capacity overage."),
            forecastOptions(),
            runRecover};
}

Subcommand roomCommand() {
    return {"room",
            {},
            Text::tr("Print the largest background job that could land without throttling."),
            forecastOptions() << QCommandLineOption("job", Text::tr("Also say whether a job of this cost fits."),
                                                    "CU-SECONDS"),
            runRoom};
}

} // namespace headroom
