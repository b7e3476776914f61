#include "core/planning/sizing.h"

#include "core/model/format.h"
#include "core/planning/replay.h"

namespace headroom {

namespace {

/// Less than a week may miss the weekly peak.
constexpr Timepoints kShortestSureRange = 7 * kTimepointsPerDay;
constexpr double kLeastSureCoveragePct = 90;

SizeOption priced(const SizeOutcome& outcome, const SizeSurvey& survey, const SizingTerms& terms,
                  const Prices& prices) {
    const RangeSummary& recorded = survey.recorded;
    const double known = survey.replayed > 0s ? 1 : kUnknown;
    const double judgedMinutes = minutesOf(survey.replayed + recorded.idle);
    SizeOption option{outcome.baseCu, fabricSkuName(outcome.baseCu)};
    double healthyMinutes = judgedMinutes;
    for (auto stage = static_cast<std::size_t>(Stage::OverageProtection); stage < kStageCount; ++stage)
        healthyMinutes -= option.minutesIn[stage] = known * minutesOf(outcome.timeIn[stage]);
    option.minutesIn[static_cast<std::size_t>(Stage::None)] = std::max(healthyMinutes, 0.0);
    option.throttledMinutes = option.minutes(Stage::InteractiveDelay) + option.refusingMinutes();
    option.throttledPct = percentOf(option.throttledMinutes, judgedMinutes);
    option.longestIncidentMinutes = known * minutesOf(outcome.longestIncident);
    option.peakDebtCuMs = recorded.values.averaged > 0 ? outcome.peakDebtCuMs : kUnknown;
    option.fits = option.refusingMinutes() == 0 && option.throttledPct <= terms.delayTolerancePct;

    const double rangesPerMonth = percentOf(kHoursPerMonth * 60, minutesOf(recorded.range.length())) / 100;
    const double runningCuMs = budgetCuMsOf(outcome.baseCu) * (recorded.range.length() - recorded.paused).count();
    option.payAsYouGo =
        rangesPerMonth * (prices.ofUsage(runningCuMs + outcome.pauseBillsCuMs) + prices.ofOverage(outcome.billedCuMs));
    option.reserved = outcome.baseCu * kHoursPerMonth * prices.perCuHour * (1 - prices.reservedDiscountPct / 100) +
                      rangesPerMonth * prices.ofOverage(outcome.billedCuMs);
    option.paidOverage =
        known * rangesPerMonth * prices.ofOverage(std::max(0.0, outcome.absorbedCuMs - outcome.billedCuMs));
    if (outcome.baseCu >= kFreeViewersFromCu)
        option.licences = 0;
    else if (terms.viewers)
        option.licences = static_cast<double>(*terms.viewers) * prices.perViewerMonth;
    return option;
}

QStringList doubtsOf(const SizeSurvey& survey) {
    const RangeSummary& recorded = survey.recorded;
    const Timepoints running = recorded.range.length() - recorded.paused - Timepoints(recorded.pauseSpikes);
    const double coveragePct = percentOf((survey.replayed + recorded.idle).count(), running.count());
    QStringList doubts;
    if (survey.replayed > 0s && recorded.range.length() < kShortestSureRange - 1h)
        doubts
            << Text::tr(
                   "%1 is too short to judge: it takes a week to see the weekly peaks, and a month to see month-end.")
                   .arg(format::duration(recorded.range.length()));
    if (survey.replayed > 0s && coveragePct < kLeastSureCoveragePct)
        doubts << Text::tr("The data is too sparse to judge: only %1 of the running time could be replayed.")
                      .arg(format::percent(coveragePct));
    return doubts + survey.caveats;
}

/// Completes "it would have ...".
QString harmOf(const SizeOption& option) {
    if (option.refusingMinutes() > 0)
        return Text::tr("refused work for %1").arg(format::duration(option.refusingMinutes()));
    if (option.throttledMinutes > 0)
        return Text::tr("delayed reports for %1 (%2 of the time)")
            .arg(format::duration(option.throttledMinutes), format::percent(option.throttledPct));
    return option.minutes(Stage::PaidOverage) > 0
               ? Text::tr("throttled nobody, thanks to the paid overage that it was billed")
               : Text::tr("throttled nobody");
}

QString recommendation(const SizingAdvice& advice, std::size_t place, const SizeSurvey& survey, const Prices& prices) {
    const SizeOption& best = advice.options[place];
    const QString verdict = !advice.doubts.isEmpty() ? Text::tr("Not certain, but this data points to %1")
                            : familyOf(survey.capacity.sku) != SkuFamily::F ? Text::tr("As an F size, take %1")
                            : best.baseCu == advice.currentCu               ? Text::tr("Stay on %1")
                            : best.baseCu < advice.currentCu                ? Text::tr("Go down to %1")
                                                                            : Text::tr("Go up to %1");
    QString price = best.licences > 0 ? Text::tr("%1 a month with licences") : Text::tr("%1 a month");
    price = price.arg(prices.money(best.withLicences()));
    const auto current = std::ranges::find(advice.options, advice.currentCu, &SizeOption::baseCu);
    if (current != advice.options.end() && current->baseCu != best.baseCu)
        price = Text::tr("%1, against %2 on %3").arg(price, prices.money(current->withLicences()), current->sku);
    QString sentence =
        Text::tr("%1: over these %2 it would have %3, for %4.")
            .arg(verdict.arg(best.sku), format::duration(survey.recorded.range.length()), harmOf(best), price);
    if (place > 0 && !advice.options[place - 1].fits)
        sentence +=
            ' ' + Text::tr("%1 would have %2.").arg(advice.options[place - 1].sku, harmOf(advice.options[place - 1]));
    return sentence;
}

QStringList notesOn(const SizingAdvice& advice, const SizeOption& best, const SizingTerms& terms,
                    const SizeSurvey& survey, const Prices& prices) {
    QStringList notes;
    if (const auto below = std::ranges::find(advice.options, advice.currentCu / 2, &SizeOption::baseCu);
        below != advice.options.end() && !below->fits && best.baseCu > advice.currentCu)
        notes << Text::tr("Do not go down: %1 would have %2.").arg(below->sku, harmOf(*below));
    const SizeOption& smallest = *std::ranges::find(advice.options, true, &SizeOption::fits);
    if (smallest.baseCu < best.baseCu && terms.viewers)
        notes << Text::tr("%1 would fit too, but costs %2 a month with licences for its viewers.")
                     .arg(smallest.sku, prices.money(smallest.withLicences()));
    else if (smallest.baseCu < best.baseCu)
        notes << Text::tr("The load would fit %1, but below F64 every report viewer needs a licence: give the number "
                          "of viewers to compare.")
                     .arg(smallest.sku);
    if (best.baseCu < advice.currentCu)
        notes << Text::tr("Other limits shrink with the size too: check semantic model memory, Direct Lake limits and "
                          "Spark cores (%1 instead of %2).")
                     .arg(format::number(2 * best.baseCu), format::number(2 * advice.currentCu));
    const auto current = std::ranges::find(advice.options, advice.currentCu, &SizeOption::baseCu);
    if (current != advice.options.end() && !current->fits &&
        current->withLicences() + current->paidOverage < best.withLicences())
        notes << Text::tr(
                     "Staying on %1 with paid overage would cost less: about %2 a month on top, if its limit allows.")
                     .arg(current->sku, prices.money(current->paidOverage));
    if (best.reserved < best.payAsYouGo)
        notes << Text::tr("Reserved for a year, %1 costs %2 a month.").arg(best.sku, prices.money(best.reserved));
    if (survey.resized)
        notes << Text::tr("Each size is held throughout, while the real capacity was resized.");
    if (survey.recorded.paused > 0s)
        notes << Text::tr("Monthly costs leave out paused time and add each pause's bill, which is large on a size "
                          "that is too small.");
    return notes;
}

} // namespace

std::span<const SizeOption> SizingAdvice::nearest(std::size_t eachWay) const {
    const auto current = std::ranges::lower_bound(options, currentCu, {}, &SizeOption::baseCu) - options.begin();
    const std::size_t centre = recommended.value_or(static_cast<std::size_t>(current));
    const std::size_t first = centre - std::min(centre, eachWay);
    return std::span(options).subspan(first, std::min(options.size(), centre + eachWay + 1) - first);
}

SizingAdvice adviseOnSize(const SizeSurvey& survey, const SizingTerms& terms, const Prices& prices) {
    SizingAdvice advice{{}, survey.capacity.baseCu};
    advice.doubts = doubtsOf(survey);
    const double leastCu = !terms.viewers && advice.currentCu >= kFreeViewersFromCu ? kFreeViewersFromCu : 0;
    for (const SizeOutcome& outcome : survey.sizes) {
        const SizeOption option = priced(outcome, survey, terms, prices);
        if (option.fits && option.baseCu >= leastCu &&
            (!advice.recommended || option.withLicences() < advice.options[*advice.recommended].withLicences()))
            advice.recommended = advice.options.size();
        advice.options.push_back(option);
    }
    if (advice.recommended) {
        advice.sentence = recommendation(advice, *advice.recommended, survey, prices);
        advice.notes = notesOn(advice, advice.options[*advice.recommended], terms, survey, prices);
    } else {
        advice.sentence = survey.replayed > 0s
                              ? Text::tr("No F size would have carried this load. Split it over several capacities.")
                              : Text::tr("There is nothing in this range to judge a size by.");
    }
    return advice;
}

} // namespace headroom
