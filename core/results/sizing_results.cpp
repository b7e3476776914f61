#include "core/results/sizing_results.h"

#include "core/model/format.h"
#include "core/results/columns.h"
#include "core/results/replay_results.h"

namespace headroom {
namespace {

QString harmSentence(const SizeOption& option) {
    if (option.rejectingMinutes() > 0)
        return Text::tr("%1 would have rejected work for %2.")
            .arg(option.sku, format::duration(option.rejectingMinutes()));
    if (const double minutes = option.minutes(Stage::InteractiveDelay); minutes > 0)
        return Text::tr("%1 would have delayed reports for %2 (%3 of the time).")
            .arg(option.sku, format::duration(minutes), format::percent(option.delayedPct));
    if (const double minutes = option.minutes(Stage::SurgeProtection); minutes > 0)
        return Text::tr("On %1, only surge protection would have rejected jobs, for %2. Check its setting.")
            .arg(option.sku, format::duration(minutes));
    if (option.minutes(Stage::PaidOverage) > 0)
        return Text::tr("%1 would have throttled nobody, thanks to the capacity overage that it was billed.")
            .arg(option.sku);
    return Text::tr("%1 would have throttled nobody.").arg(option.sku);
}

QStringList evidencePoints(const SizingAdvice& advice) {
    const std::size_t place = advice.recommended.value();
    QStringList sentences{Text::tr("This replays %1.").arg(format::duration(advice.doubts.length)),
                          harmSentence(advice.options[place])};
    const SizeOption* current = advice.current();
    if (current != nullptr && !current->fits)
        sentences << harmSentence(*current);
    else if (place > 0 && !advice.options[place - 1].fits)
        sentences << harmSentence(advice.options[place - 1]);
    QStringList points{sentences.join(' ')};
    if (advice.restsOnOneIncident())
        points << Text::tr("All throttling on %1 is one incident. If its cause will not come again, %1 is enough.")
                      .arg(current->sku);
    return points;
}

QString recommendationSentence(const SizingAdvice& advice, const SizeOption& best) {
    if (!advice.isCertain())
        return Text::tr("Not certain, but this data points to %1.").arg(best.sku);
    if (advice.family != SkuFamily::F)
        return Text::tr("As an F SKU, take %1.").arg(best.sku);
    if (best.baseCu < advice.currentCu && advice.currentCu <= advice.paid.cu)
        return Text::tr("%1 would fit, but saves nothing while the reservation runs.").arg(best.sku);
    if (best.baseCu == advice.currentCu)
        return Text::tr("Stay on %1.").arg(best.sku);
    return best.baseCu < advice.currentCu ? Text::tr("Go down to %1.").arg(best.sku)
                                          : Text::tr("With no other change, go up to %1.").arg(best.sku);
}

QString costSentence(const SizingAdvice& advice, const SizeOption& best, const Prices& prices) {
    const QString cost = prices.money(best.withLicences());
    const SizeOption* current = advice.current();
    const bool hasLicences = best.licences > 0;
    if (current == nullptr || current == &best)
        return (hasLicences ? Text::tr("It costs %1 a month with licences.") : Text::tr("It costs %1 a month."))
            .arg(cost);
    const bool eitherHasLicences = hasLicences || current->licences > 0;
    return (eitherHasLicences ? Text::tr("With viewers' licences it costs %1 a month, against %2 on %3.")
                              : Text::tr("It costs %1 a month, against %2 on %3."))
        .arg(cost, prices.money(current->withLicences()), current->sku);
}

QStringList alternativePoints(const SizingAdvice& advice, const SizeOption& best, const Prices& prices) {
    QStringList points;
    const SizeOption& smallest = *std::ranges::find(advice.options, true, &SizeOption::fits);
    const bool licencesDecide = smallest.baseCu < std::min(best.baseCu, kFreeViewersFromCu) &&
                                best.baseCu >= kFreeViewersFromCu && !advice.doubts.limits.hasSuspectedSpike;
    if (licencesDecide && advice.terms.viewers)
        points << Text::tr("%1 would fit too, but costs %2 a month with licences for its viewers.")
                      .arg(smallest.sku, prices.money(smallest.withLicences()));
    else if (licencesDecide)
        points << unknownViewersPoint(smallest.baseCu);
    const SizeOption* current = advice.current();
    if (current != nullptr && !current->fits && current->paidOverage > 0 &&
        current->withLicences() + current->paidOverage < best.withLicences())
        points << Text::tr("%1 with capacity overage would cost less: about %2 a month on top. The cheapest plan "
                           "weighs that too.")
                      .arg(current->sku, prices.money(current->paidOverage));
    return points;
}

QStringList sidePoints(const SizingAdvice& advice, const SizeOption& best, const Prices& prices) {
    constexpr double kLeastShareToMention = 0.01;
    QStringList points;
    if (best.baseCu < advice.currentCu)
        points << shrinkingLimitsPoint(best.baseCu, advice.currentCu);
    if (best.pauseBills > kLeastShareToMention * best.payAsYouGo)
        points << Text::tr("The cost leaves out paused time, and holds %1 of pause bills, as if pauses go on as here.")
                      .arg(prices.money(best.pauseBills));
    if (advice.paid.cu > 0)
        points << Text::tr("These costs leave your reservations out.") + ' ' + paidReservationPoint(advice.paid);
    else if (best.reserved < best.payAsYouGo)
        points << Text::tr("Reserved for a year, %1 costs %2 a month.").arg(best.sku, prices.money(best.reserved));
    if (advice.wasResized)
        points << Text::tr("Each SKU is held throughout, while the real one changed.");
    return points;
}

Value verdictValue(const SizeOption& option, double bestCu) {
    if (!isKnown(option.throttledMinutes))
        return {};
    if (option.baseCu == bestCu)
        return Text::tr("✓ Cheapest fit");
    return option.fits ? Text::tr("Fits") : Text::tr("Too small");
}

void addThrottlingColumns(TableBuilder<SizeOption>& builder) {
    using Entry = const SizeOption&;
    builder.column({.title = Text::tr("Throttled"), .kind = ColumnKind::Minutes, .key = "throttled_minutes"},
                   [](Entry r) { return r.throttledMinutes; });
    builder.column({.title = Text::tr("Rejecting"),
                    .kind = ColumnKind::Minutes,
                    .help = Text::tr("Of that, the time in interactive or background rejection.")},
                   [](Entry r) { return r.rejectingMinutes(); });
    for (const Stage stage :
         {Stage::OverageProtection, Stage::InteractiveDelay, Stage::InteractiveRejection, Stage::BackgroundRejection}) {
        builder.column({.key = stageCode(stage) + "_minutes"}, [stage](Entry r) { return r.minutes(stage); });
    }
    builder.column({.title = Text::tr("Longest"),
                    .kind = ColumnKind::Minutes,
                    .help = Text::tr("The longest incident."),
                    .key = "longest_incident_minutes"},
                   [](Entry r) { return r.longestIncidentMinutes; });
    builder.column({.title = Text::tr("Peak carryforward"),
                    .kind = ColumnKind::Minutes,
                    .help = Text::tr("At its peak, as the time that this SKU would work to pay it off."),
                    .isDetail = true},
                   [](Entry r) { return capacityMinutesOf(percentOf(r.peakDebtCuMs, budgetCuMsOf(r.baseCu))); });
    builder.column({.key = "peak_overage_cu_s"}, [](Entry r) { return toCuS(r.peakDebtCuMs); });
}

void addCostColumns(TableBuilder<SizeOption>& builder, const Prices& prices) {
    const auto add = [&](TableColumn column, double SizeOption::* cost) {
        column.kind = ColumnKind::WholeMoney;
        builder.column(inMoney(column, prices), [cost](const SizeOption& option) { return option.*cost; });
    };
    add({.title = Text::tr("Monthly"),
         .help = Text::tr("Pay-as-you-go: running hours, and what pauses and overage billed."),
         .key = "monthly_cost"},
        &SizeOption::payAsYouGo);
    add({.title = Text::tr("Reserved"),
         .help = Text::tr("A month of a one-year reservation, which is paid while paused too."),
         .key = "monthly_reserved_cost"},
        &SizeOption::reserved);
    add({.title = Text::tr("Overage"),
         .help = Text::tr("A month's bill on top, if capacity overage without a limit took all the excess."),
         .key = "monthly_overage_cost"},
        &SizeOption::paidOverage);
    add({.title = Text::tr("Licences"),
         .help = Text::tr("A month's licences for report viewers, who need one below F64."),
         .key = "monthly_licence_cost"},
        &SizeOption::licences);
}

} // namespace

QStringList doubtPoints(const Doubts& doubts) {
    QStringList points;
    if (doubts.isTooShort())
        points << Text::tr("%1 is too short to judge: it takes a week to see the weekly peaks.")
                      .arg(format::duration(doubts.length));
    if (doubts.sparsePct)
        points << Text::tr("The data is too sparse: only %1 of the running time could be replayed.")
                      .arg(format::percent(*doubts.sparsePct));
    if (doubts.withOnlyUsage > 0s)
        points << Text::tr("For %1 the data has usage but no throttling percentages, so throttling and overage may "
                           "be higher than shown. Import the Metrics app's throttling chart for that time.")
                      .arg(format::duration(doubts.withOnlyUsage));
    return points + replayCaveats(doubts.limits);
}

QString shrinkingLimitsPoint(double baseCu, double currentCu) {
    constexpr double kSparkCoresPerCu = 2;
    return Text::tr("Check the limits that shrink too: model memory, Direct Lake and Spark cores (%1 instead of %2).")
        .arg(format::number(kSparkCoresPerCu * baseCu), format::number(kSparkCoresPerCu * currentCu));
}

QString unknownViewersPoint(double fittingCu) {
    return Text::tr("The load would fit %1, but below F64 each viewer needs a licence. Give their number to compare.")
        .arg(fabricSkuName(fittingCu));
}

QString paidReservationPoint(const PaidCu& paid) {
    return Text::tr("%1 CU are reserved until %2, and are paid for whatever runs. Going below that saves nothing "
                    "until then.")
        .arg(format::number(paid.cu), format::date(paid.lastDay));
}

Conclusion briefSizingConclusion(const SizingAdvice& advice, const Prices& prices) {
    if (!advice.recommended)
        return {.headline = advice.doubts.hasLoadToJudge()
                                ? Text::tr("No F SKU would have carried this load. Split it over several capacities.")
                                : Text::tr("There is nothing in this range to judge a SKU by."),
                .points = doubtPoints(advice.doubts)};
    const SizeOption& best = advice.options[*advice.recommended];
    return {.headline = recommendationSentence(advice, best) + ' ' + costSentence(advice, best, prices),
            .points = evidencePoints(advice) + doubtPoints(advice.doubts)};
}

Conclusion sizingConclusion(const SizingAdvice& advice, const Prices& prices) {
    Conclusion conclusion = briefSizingConclusion(advice, prices);
    if (!advice.recommended)
        return conclusion;
    const SizeOption& best = advice.options[*advice.recommended];
    conclusion.points = evidencePoints(advice) + alternativePoints(advice, best, prices) + doubtPoints(advice.doubts) +
                        sidePoints(advice, best, prices);
    return conclusion;
}

Table sizingRecord(const SizingAdvice& advice, const Prices& prices) {
    using Entry = const SizingAdvice&;
    TableBuilder builder(std::vector{advice});
    builder.column({.key = "recommended"},
                   [](Entry r) { return r.recommended ? Value(r.options[*r.recommended].sku) : Value(); });
    builder.column({.key = "certain"}, [](Entry r) { return r.isCertain(); });
    builder.column({.key = "advice"}, [prices](Entry r) { return sizingConclusion(r, prices).fullText(); });
    builder.column({.key = "currency"}, [prices](Entry) { return prices.currency; });
    builder.column({.key = "prices_dated"}, [prices](Entry) { return prices.dated; });
    return builder.build();
}

std::vector<SizeOption> chosenOptions(const SizingAdvice& advice, SkuChoice choice) {
    std::vector<SizeOption> options = advice.options;
    if (choice == SkuChoice::All)
        return options;
    const std::span<const SizeOption> near = advice.nearest(2);
    std::erase_if(options, [&](const SizeOption& option) {
        const bool isNear = option.baseCu >= near.front().baseCu && option.baseCu <= near.back().baseCu;
        return !isNear && option.baseCu != advice.currentCu;
    });
    return options;
}

Table sizeTable(const SizingAdvice& advice, const Prices& prices, SkuChoice choice) {
    using Entry = const SizeOption&;
    const double bestCu = advice.recommended ? advice.options[*advice.recommended].baseCu : 0;
    const QString currentLabel = advice.family == SkuFamily::F ? Text::tr("%1 (now)") : Text::tr("%1 (same CU)");
    TableBuilder builder(chosenOptions(advice, choice));
    builder.column(
        {.title = Text::tr("SKU"), .key = "sku"},
        [currentCu = advice.currentCu, currentLabel](Entry r) {
            return r.baseCu == currentCu ? currentLabel.arg(r.sku) : r.sku;
        },
        [](Entry r) { return r.sku; });
    builder.column({.title = Text::tr("Verdict")}, [bestCu](Entry r) { return verdictValue(r, bestCu); });
    builder.column({.key = "fits"}, [](Entry r) { return isKnown(r.throttledMinutes) ? Value(r.fits) : Value(); });
    builder.column({.key = "recommended"}, [bestCu](Entry r) { return r.baseCu == bestCu; });
    addThrottlingColumns(builder);
    addCostColumns(builder, prices);
    Table table = builder.build();
    table.forScripts.leadingKeys = {
        "sku",         "throttled_minutes",     "monthly_cost",         "fits",
        "recommended", "monthly_reserved_cost", "monthly_overage_cost", "monthly_licence_cost"};
    return table;
}

} // namespace headroom
