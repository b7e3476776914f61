#include "core/planning/recovery.h"

namespace headroom {
namespace {

using NewWork = LoadForecast::NewWork;
using Offer = RecoveryOption::Offer;

/// How far projections look: with the usual load, and with a debt that only falls.
constexpr Timepoints kUsualHorizon = 14 * kTimepointsPerDay;
constexpr Timepoints kQuietHorizon = 366 * kTimepointsPerDay;

RemedyOutcome playOut(const LoadForecast& forecast, const Assumptions& assumptions) {
    const double factor = sizeFactorOf(assumptions.remedy);
    const Timepoints horizon = assumptions.work == NewWork::Usual ? kUsualHorizon : kQuietHorizon;
    RemedyOutcome outcome{.minutesToClear = {0, 0, 0}, .minutesToKeep = 0};
    std::array<bool, kLineCount> wasClear{};
    Projection projection(forecast, assumptions);
    // The usual load comes again each day, and may need the larger size each day.
    const auto mayNeedItAgain = [&] {
        const double minutesWithout = minutesOf(projection.played()) - outcome.minutesToKeep;
        return assumptions.work == NewWork::Usual && factor > 1 && minutesWithout < minutesOf(kTimepointsPerDay);
    };
    while ((!projection.hasSettled() || mayNeedItAgain()) && projection.played() < horizon) {
        const Window& window = projection.next();
        const double minutes = projection.played() < horizon ? minutesOf(projection.played()) : kNeverMinutes;
        for (std::size_t line = 0; line < kLineCount; ++line) {
            const bool throttles = isOver100(window.linePct[line]) && window.billedCuMs == 0;
            if (throttles)
                outcome.minutesToClear[line] = minutes;
            if (throttles && wasClear[line] && (!outcome.setback || outcome.setback->line < line))
                outcome.setback = Setback{.line = line, .afterMinutes = minutesOf(projection.played())};
            wasClear[line] = wasClear[line] || !throttles;
            if (isOver100(window.linePct[line] * factor))
                outcome.minutesToKeep = minutes;
        }
        outcome.billedCuMs += window.billedCuMs;
        if (projection.played() <= kTimepointsPerDay)
            outcome.firstDayBilledCuMs += window.billedCuMs;
    }
    if (mayNeedItAgain())
        outcome.minutesToKeep = kNeverMinutes;
    outcome.minutesToClearAtBest = outcome.minutesToClearAll();
    return outcome;
}

void keepTheWorse(RemedyOutcome& worst, const RemedyOutcome& other) {
    for (std::size_t line = 0; line < kLineCount; ++line)
        raiseTo(worst.minutesToClear[line], other.minutesToClear[line]);
    lowerTo(worst.minutesToClearAtBest, other.minutesToClearAtBest);
    raiseTo(worst.minutesToKeep, other.minutesToKeep);
    raiseTo(worst.billedCuMs, other.billedCuMs);
    raiseTo(worst.firstDayBilledCuMs, other.firstDayBilledCuMs);
    if (other.setback && (!worst.setback || worst.setback->line < other.setback->line))
        worst.setback = other.setback;
}

double costOf(const RecoveryOption& option, const RemedyOutcome& outcome, const LoadForecast& forecast,
              const Prices& prices) {
    if (option.remedy == Remedy::Wait)
        return 0;
    const SkuFamily family = familyOf(option.sku);
    if (family != SkuFamily::F && family != SkuFamily::Unknown)
        return kUnknown;
    if (option.remedy == Remedy::Pause)
        return prices.ofUsage(forecast.owedCuMs());
    if (option.remedy == Remedy::PaidOverage)
        return prices.ofOverage(outcome.billedCuMs);
    const double extraCu = option.baseCu - forecast.window().baseCu;
    return std::isfinite(outcome.minutesToKeep) ? extraCu * outcome.minutesToKeep / 60 * prices.perCuHour : kUnknown;
}

RemedyOutcome outcomeOf(const RecoveryOption& option, NewWork work, const LoadForecast& forecast,
                        const Prices& prices) {
    RemedyOutcome outcome;
    for (std::size_t way = 0; way < forecast.ways(); ++way)
        keepTheWorse(outcome, playOut(forecast, {.remedy = option.remedy, .work = work, .way = way}));
    outcome.heldBySurge = forecast.isSurging() && option.remedy != Remedy::Pause;
    outcome.cost = costOf(option, outcome, forecast, prices);
    if (sizeFactorOf(option.remedy) == 1)
        outcome.minutesToKeep = kUnknown;
    return outcome;
}

Offer offerOf(Remedy remedy, SkuFamily family, double baseCu) {
    if (remedy == Remedy::Wait)
        return Offer::Offered;
    if (remedy == Remedy::PaidOverage)
        return mayPayOverage(family) ? Offer::Offered : Offer::NotOnThisSku;
    if (remedy != Remedy::Pause && family == SkuFamily::P)
        return Offer::ByAutoscale;
    if (!mayPause(family))
        return Offer::NotOnThisSku;
    const bool sizeExists =
        family == SkuFamily::A ? skuOf(family, baseCu).has_value() : baseCu <= kFabricSizesCu.back();
    return remedy == Remedy::Pause || sizeExists ? Offer::Offered : Offer::NoSuchSize;
}

} // namespace

std::vector<RecoveryOption> recoveryOptions(const LoadForecast& forecast, const QString& sku, const Prices& prices,
                                            const std::stop_token& stop) {
    std::vector<RecoveryOption> options;
    for (const Remedy remedy : kRemedies) {
        throwIfStopped(stop);
        const double baseCu = forecast.window().baseCu * sizeFactorOf(remedy);
        RecoveryOption option{
            .remedy = remedy, .offer = offerOf(remedy, familyOf(sku), baseCu), .sku = sku, .baseCu = baseCu};
        if (option.offer == Offer::Offered || option.offer == Offer::ByAutoscale) {
            option.nothingNew = outcomeOf(option, NewWork::None, forecast, prices);
            if (!forecast.usualDay().empty())
                option.usualLoad = outcomeOf(option, NewWork::Usual, forecast, prices);
        }
        options.push_back(option);
    }
    return options;
}

WaysAhead waysAhead(const LoadForecast& forecast, const Capacity& capacity, const Prices& prices,
                    const std::stop_token& stop) {
    if (isThrottling(forecast))
        return {.options = recoveryOptions(forecast, capacity.skuAt(forecast.window().baseCu), prices, stop)};
    return {.room = roomIn(forecast, stop)};
}

} // namespace headroom
