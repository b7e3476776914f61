#include "app/subcommand.h"
#include "core/model/format.h"
#include "core/output/series_table.h"
#include "core/planning/outlook.h"
#include "core/planning/recovery_text.h"
#include "core/planning/replay.h"
#include "core/settings/settings.h"

namespace headroom {

namespace {

Exit runReplay(const Invocation& call) {
    const double sizeCu = call.sizeCu();
    call.withHistory([&](const History& history, TimeRange range) {
        writeSeries(
            history, [&](const auto& visit) { replay(history, range, sizeCu, visit); }, call.format(), printResult);
        std::ranges::for_each(replayCaveats(history, summarize(history, range)), printMessage);
    });
    return Exit::Done;
}

void printSizes(const SizingAdvice& advice, TableFormat format) {
    TableWriter table(format,
                      {"sku", "throttled_minutes", "monthly_cost", "fits", "recommended", "monthly_reserved_cost",
                       "monthly_overage_cost", "monthly_licence_cost", "overage_protection_minutes",
                       "interactive_delay_minutes", "interactive_rejection_minutes", "background_rejection_minutes",
                       "longest_incident_minutes", "peak_overage_cu_s"},
                      printResult);
    for (std::size_t place = 0; const SizeOption& o : advice.options)
        table.add({o.sku, o.throttledMinutes, o.payAsYouGo, isKnown(o.throttledMinutes) ? Value(o.fits) : Value(),
                   advice.recommended == place++, o.reserved, o.paidOverage, o.licences,
                   o.minutes(Stage::OverageProtection), o.minutes(Stage::InteractiveDelay),
                   o.minutes(Stage::InteractiveRejection), o.minutes(Stage::BackgroundRejection),
                   o.longestIncidentMinutes, toCuS(o.peakDebtCuMs)});
    table.finish();
}

Exit runRightsize(const Invocation& call) {
    const SizingTerms terms = call.sizingTerms();
    const Prices prices = settings::prices();
    call.withHistory([&](const History& history, TimeRange range) {
        const SizingAdvice advice = adviseOnSize(surveySizes(history, range), terms, prices);
        const QString text = advice.fullText() + ' ' + prices.note();
        if (call.format() == TableFormat::Json) {
            const std::array<Value, 5> values{
                advice.recommended ? Value(advice.options[*advice.recommended].sku) : Value(),
                advice.recommended && advice.doubts.isEmpty(), advice.fullText(), prices.currency, prices.dated};
            printResult('{' + jsonMembers({"recommended", "certain", "advice", "currency", "prices_dated"}, values) +
                        ",\n\"options\": ");
        } else {
            call.format() == TableFormat::Table ? printResult(printable(text).toStdString() + "\n\n")
                                                : printMessage(text);
        }
        printSizes(advice, call.format());
        printResult(call.format() == TableFormat::Json ? "}\n" : "");
    });
    return Exit::Done;
}

void withOutlook(const Invocation& call, const std::function<void(const Capacity&, const Outlook&)>& use) {
    const auto at = call.has("at") ? std::optional(timepointOf(call.time("at"))) : std::nullopt;
    call.withHistory([&](const History& history, TimeRange range) {
        const Outlook outlook(history, at.value_or(range.within(history.capacity().span).last()));
        use(history.capacity(), outlook);
        printMessage(Text::tr("From %1. %2")
                         .arg(qstr(format::iso(outlook.window().start)),
                              basisOf(outlook, history.capacity(), QTimeZone::utc())));
    });
}

Exit runRecover(const Invocation& call) {
    withOutlook(call, [&](const Capacity& capacity, const Outlook& outlook) {
        const QStringList actions{"wait", "scale_up", "scale_up_twice", "pause", "paid_overage"};
        const Prices prices = settings::prices();
        const std::vector<RecoveryOption> options =
            recoveryOptions(outlook, capacity.skuAt(outlook.window().baseCu), prices);
        TableWriter table(call.format(),
                          {"action", "minutes_to_clear", "cost", "interactive_rejection_minutes",
                           "background_rejection_minutes", "minutes_to_clear_with_usual_load", "cost_with_usual_load",
                           "estimate", "side_effects", "minutes_to_clear_at_best", "minutes_to_keep",
                           "minutes_to_keep_with_usual_load", "side_effects_with_usual_load"},
                          printResult);
        for (const RecoveryOption& o : options)
            table.add({actions.at(static_cast<qsizetype>(o.remedy)), o.nothingNew.minutesUntilFree(), o.nothingNew.cost,
                       o.nothingNew.minutesToClear[kInteractiveRejectionLine], o.nothingNew.minutesUntilJobsStart(),
                       o.usualLoad.minutesUntilFree(), o.usualLoad.cost, !outlook.isExact(),
                       sideEffectsOf(o, Outlook::NewWork::None, outlook), o.nothingNew.minutesUntilFreeAtBest(),
                       o.nothingNew.minutesToKeep, o.usualLoad.minutesToKeep,
                       textOrNothing(sideEffectsOf(o, Outlook::NewWork::Usual, outlook))});
        table.finish();
        if (!isThrottling(outlook))
            printMessage(Text::tr("No line is over 100%.") + ' ' + roomSentence(roomIn(outlook), {}));
    });
    return Exit::Done;
}

Exit runRoom(const Invocation& call) {
    const auto jobCuS = call.number("job", 1e12);
    withOutlook(call, [&](const Capacity&, const Outlook& outlook) {
        const Room room = roomIn(outlook);
        if (call.format() == TableFormat::Table)
            printResult(roomSentence(room, jobCuS ? std::optional(toCuMs(*jobCuS)) : std::nullopt).toStdString() +
                        "\n\n");
        call.printRecord({{"largest_job_cu_s", toCuS(room.nothingNewCuMs)},
                          {"largest_job_with_usual_load_cu_s", toCuS(room.usualLoadCuMs)},
                          {"fits", jobCuS ? Value(toCuMs(*jobCuS) <= room.largestJobCuMs()) : Value()},
                          {"estimate", !outlook.isExact()}});
    });
    return Exit::Done;
}

Exit runPrices(const Invocation& call) {
    const Prices before = settings::prices();
    Prices prices = call.has("reset") ? Prices() : before;
    for (const PriceField& field : priceFields())
        prices.*field.member = call.number(field.key, field.most).value_or(prices.*field.member);
    const bool repriced = prices != before && prices != Prices();
    if (call.has("currency"))
        prices.currency = call.required("currency");
    if (call.has("dated") || repriced)
        prices.dated = call.has("dated") ? call.required("dated") : QDate::currentDate().toString(Qt::ISODate);
    if (prices != before)
        settings::savePrices(prices);
    call.printRecord({{"currency", prices.currency},
                      {"dated", prices.dated},
                      {"cu_hour", prices.perCuHour},
                      {"reserved_discount", prices.reservedDiscountPct},
                      {"overage_factor", prices.overageFactor},
                      {"viewer_licence", prices.perViewerMonth}});
    return Exit::Done;
}

QList<QCommandLineOption> outlookOptions() {
    return QList<QCommandLineOption>{
               {"at", Text::tr("A time in the window to start from. Default: the end of the range."), "TIME"}} +
           historyOptions();
}

} // namespace

Subcommand replayCommand() {
    return {"replay",
            {},
            Text::tr("Print each window as it would have been on another size."),
            QList<QCommandLineOption>{{"sku", Text::tr("The size, such as F32. Required."), "SKU"}} + historyOptions(),
            runReplay};
}

Subcommand rightsizeCommand() {
    return {"rightsize",
            {},
            Text::tr("Replay a range on every F size, price each, and recommend one."),
            sizingOptions() + historyOptions(),
            runRightsize};
}

Subcommand recoverCommand() {
    return {"recover",
            {},
            Text::tr("Compare waiting, scaling up, pausing and paid overage."),
            outlookOptions(),
            runRecover};
}

Subcommand roomCommand() {
    return {"room",
            {},
            Text::tr("Print the largest background job that could land without throttling."),
            outlookOptions() << QCommandLineOption("job", Text::tr("Also say whether a job of this cost fits."),
                                                   "CU-SECONDS"),
            runRoom};
}

Subcommand pricesCommand() {
    QList<QCommandLineOption> options{
        {"currency", Text::tr("A symbol or a code."), "TEXT"},
        {"dated", Text::tr("When and where the prices hold. Default after a change: today."), "TEXT"},
        {"reset", Text::tr("Go back to the list prices.")}};
    for (const PriceField& field : priceFields())
        options << QCommandLineOption(field.key, field.name + '.', "NUMBER");
    return {
        "prices", {}, Text::tr("Print the prices that costs are worked out with, or change them."), options, runPrices};
}

} // namespace headroom
