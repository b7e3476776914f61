#include "core/planning/sizing.h"

namespace headroom {
namespace {

constexpr double kMinutesPerMonth = kHoursPerMonth * 60;

void addThrottling(SizeOption& option, const SizeOutcome& outcome, const SizeSurvey& survey, const SizingTerms& terms) {
    if (survey.doubts.replayed == 0s) {
        option.minutesIn.fill(kUnknown);
        return;
    }
    std::ranges::transform(outcome.timeIn, option.minutesIn.begin(), minutesOf);
    const double delayedMinutes = option.minutes(Stage::InteractiveDelay);
    option.throttledMinutes = option.minutes(Stage::SurgeProtection) + delayedMinutes + option.rejectingMinutes();
    const double judgedMinutes = minutesOf(survey.doubts.replayed + survey.recorded.idle);
    option.throttledPct = percentOf(option.throttledMinutes, judgedMinutes);
    option.delayedPct = percentOf(delayedMinutes, judgedMinutes);
    option.longestIncidentMinutes = minutesOf(outcome.longestIncident);
    option.incidents = outcome.incidents;
    option.fits = terms.allows(option.rejectingMinutes(), option.delayedPct);
}

void addCosts(SizeOption& option, const SizeOutcome& outcome, const SizeSurvey& survey, const Prices& prices) {
    const Timepoints length = survey.recorded.range.length();
    if (length == 0s)
        return;
    const double rangesPerMonth = kMinutesPerMonth / minutesOf(length);
    // A pause in a few hours of data is taken to come once a day, not every few hours.
    const double pausesPerMonth = kMinutesPerMonth / minutesOf(std::max(length, kTimepointsPerDay));
    const double runningCuMs = budgetCuMsOf(outcome.baseCu) * (length - survey.recorded.paused).count();
    const double billedOverage = rangesPerMonth * prices.ofOverage(outcome.billedCuMs);
    option.pauseBills = pausesPerMonth * prices.ofUsage(outcome.pauseBillsCuMs);
    option.payAsYouGo = rangesPerMonth * prices.ofUsage(runningCuMs) + option.pauseBills + billedOverage;
    option.reserved = outcome.baseCu * kHoursPerMonth * prices.reservedPerCuHour() + billedOverage;
    if (survey.doubts.replayed > 0s)
        option.paidOverage =
            rangesPerMonth * prices.ofOverage(std::max(0.0, outcome.absorbedCuMs - outcome.billedCuMs));
}

SizeOption optionOf(const SizeOutcome& outcome, const SizeSurvey& survey, const SizingTerms& terms,
                    const Prices& prices) {
    SizeOption option{.baseCu = outcome.baseCu, .sku = fabricSkuName(outcome.baseCu)};
    addThrottling(option, outcome, survey, terms);
    addCosts(option, outcome, survey, prices);
    if (survey.recorded.values.averaged > 0)
        option.peakDebtCuMs = outcome.peakDebtCuMs;
    option.licences = terms.licenceCostOn(outcome.baseCu, prices);
    return option;
}

double smallestSafeCu(const SizingAdvice& advice) {
    const SizeOption* current = advice.current();
    const bool rejectsJobsAlready = current != nullptr && current->minutes(Stage::SurgeProtection) > 0;
    return advice.terms.smallestSafeCu(advice.largestCu, advice.doubts.allowSmallerSku(rejectsJobsAlready));
}

std::optional<std::size_t> cheapestFit(const SizingAdvice& advice) {
    std::optional<std::size_t> best;
    for (std::size_t place = 0; place < advice.options.size(); ++place) {
        const SizeOption& option = advice.options[place];
        if (!option.fits || option.baseCu < smallestSafeCu(advice))
            continue;
        if (!best || option.withLicences() < advice.options[*best].withLicences())
            best = place;
    }
    return best;
}

} // namespace

double SizingTerms::licenceCostOn(double baseCu, const Prices& prices) const {
    if (baseCu >= kFreeViewersFromCu)
        return 0;
    return viewers ? static_cast<double>(*viewers) * prices.perViewerMonth : kUnknown;
}

double SizingTerms::smallestSafeCu(double currentCu, bool mayShrink) const {
    if (!mayShrink)
        return currentCu;
    return !viewers && currentCu >= kFreeViewersFromCu ? kFreeViewersFromCu : 0;
}

bool SizingAdvice::restsOnOneIncident() const {
    const SizeOption* option = current();
    if (option == nullptr || option->fits || doubts.isTooShort())
        return false;
    return option->incidents == 1 && option->longestIncidentMinutes < minutesOf(doubts.length) / 2;
}

const SizeOption* SizingAdvice::current() const {
    const auto found = std::ranges::find(options, currentCu, &SizeOption::baseCu);
    return family == SkuFamily::F && found != options.end() ? &*found : nullptr;
}

std::span<const SizeOption> SizingAdvice::nearest(std::size_t eachWay) const {
    const auto own = std::ranges::lower_bound(options, currentCu, {}, &SizeOption::baseCu) - options.begin();
    const std::size_t centre = recommended.value_or(static_cast<std::size_t>(own));
    const std::size_t first = centre - std::min(centre, eachWay);
    return std::span(options).subspan(first, std::min(options.size(), centre + eachWay + 1) - first);
}

TimeRange rangeToJudgeSizeOn(TimeRange range, TimeRange span) {
    constexpr Timepoints kMonth = 30 * kTimepointsPerDay;
    if (range.length() >= kShortestSureRange)
        return range.within(span);
    const Timepoint start = std::max(span.start, std::min(range.end, span.end) - kMonth);
    return TimeRange{start, start + kMonth}.within(span);
}

SizingAdvice adviseOnSize(const SizeSurvey& survey, const SizingTerms& terms, const Prices& prices) {
    SizingAdvice advice{.options = {},
                        .currentCu = survey.capacity.baseCu,
                        .largestCu = std::max(survey.capacity.baseCu, survey.largestCu),
                        .family = familyOf(survey.capacity.sku),
                        .terms = terms,
                        .doubts = survey.doubts,
                        .wasResized = survey.resized};
    for (const SizeOutcome& outcome : survey.sizes)
        advice.options.push_back(optionOf(outcome, survey, terms, prices));
    advice.recommended = cheapestFit(advice);
    return advice;
}

} // namespace headroom
