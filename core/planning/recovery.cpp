#include "core/planning/recovery.h"

#include "core/model/error.h"

namespace headroom {
namespace {

using NewWork = LoadForecast::NewWork;
using Offer = RecoveryOption::Offer;

/// How far projections look: with the usual load, and with a debt that only falls.
constexpr Timepoints kUsualHorizon = 14 * kTimepointsPerDay;
constexpr Timepoints kQuietHorizon = 366 * kTimepointsPerDay;

void keepTheGraver(std::optional<Setback>& gravest, const Setback& other) {
    if (!gravest || gravest->line < other.line)
        gravest = other;
}

/// Plays a remedy under one set of assumptions, until nothing more can change.
class RemedyRun {
public:
    RemedyRun(const LoadForecast& forecast, const Assumptions& assumptions)
        : projection_(forecast, assumptions), sizeFactor_(sizeFactorOf(assumptions.remedy)),
          hasUsualLoad_(assumptions.work == NewWork::Usual), horizon_(hasUsualLoad_ ? kUsualHorizon : kQuietHorizon) {
        outcome_.minutesToClear.fill(0);
        outcome_.minutesToKeep = 0;
    }

    RemedyOutcome playOut() {
        while ((!projection_.hasSettled() || mayNeedLargerSizeAgain()) && projection_.played() < horizon_) {
            const Window& window = projection_.next();
            for (std::size_t line = 0; line < kLineCount; ++line)
                noteLine(window, line);
            noteBill(window);
        }
        if (mayNeedLargerSizeAgain())
            outcome_.minutesToKeep = kNeverMinutes;
        outcome_.minutesToClearAtBest = outcome_.minutesToClearAll();
        return outcome_;
    }

private:
    /// The usual load comes again each day, and may need the larger size each day.
    bool mayNeedLargerSizeAgain() const {
        const double minutesWithout = minutesOf(projection_.played()) - outcome_.minutesToKeep;
        return hasUsualLoad_ && sizeFactor_ > 1 && minutesWithout < minutesOf(kTimepointsPerDay);
    }

    void noteLine(const Window& window, std::size_t line) {
        // What still holds at the horizon is taken never to end.
        const double minutes = projection_.played() < horizon_ ? minutesOf(projection_.played()) : kNeverMinutes;
        const double pctOnOwnSize = window.linePct[line] * sizeFactor_;
        if (isOver100(pctOnOwnSize))
            outcome_.minutesToKeep = minutes;
        const bool throttles = isOver100(window.linePct[line]) && window.billedCuMs == 0;
        if (!throttles) {
            wasClear_[line] = true;
            return;
        }
        outcome_.minutesToClear[line] = minutes;
        if (wasClear_[line])
            keepTheGraver(outcome_.setback, {.line = line, .afterMinutes = minutesOf(projection_.played())});
    }

    void noteBill(const Window& window) {
        outcome_.billedCuMs += window.billedCuMs;
        if (projection_.played() <= kTimepointsPerDay)
            outcome_.firstDayBilledCuMs += window.billedCuMs;
    }

    Projection projection_;
    double sizeFactor_;
    bool hasUsualLoad_;
    Timepoints horizon_;
    RemedyOutcome outcome_;
    std::array<bool, kLineCount> wasClear_{};
};

void keepTheWorse(RemedyOutcome& worst, const RemedyOutcome& other) {
    for (std::size_t line = 0; line < kLineCount; ++line)
        raiseTo(worst.minutesToClear[line], other.minutesToClear[line]);
    lowerTo(worst.minutesToClearAtBest, other.minutesToClearAtBest);
    raiseTo(worst.minutesToKeep, other.minutesToKeep);
    raiseTo(worst.billedCuMs, other.billedCuMs);
    raiseTo(worst.firstDayBilledCuMs, other.firstDayBilledCuMs);
    if (other.setback)
        keepTheGraver(worst.setback, *other.setback);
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
    if (!std::isfinite(outcome.minutesToKeep))
        return kUnknown;
    const double extraCu = option.baseCu - forecast.window().baseCu;
    return extraCu * outcome.minutesToKeep / kMinutesPerHour * prices.perCuHour;
}

RemedyOutcome outcomeOf(const RecoveryOption& option, NewWork work, const LoadForecast& forecast,
                        const Prices& prices) {
    RemedyOutcome outcome;
    for (std::size_t way = 0; way < forecast.ways(); ++way)
        keepTheWorse(outcome, RemedyRun(forecast, {.remedy = option.remedy, .work = work, .way = way}).playOut());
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
        return isBilledAsF(family) ? Offer::Offered : Offer::NotOnThisSku;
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

LoadForecast::NewWork assumableWork(const LoadForecast& forecast, LoadForecast::NewWork wanted) {
    return forecast.usualDay().empty() ? LoadForecast::NewWork::None : wanted;
}

WaysAhead waysAhead(const LoadForecast& forecast, const Capacity& capacity, const Prices& prices,
                    const std::stop_token& stop) {
    if (isThrottling(forecast))
        return {.options = recoveryOptions(forecast, capacity.skuAt(forecast.window().baseCu), prices, stop)};
    return {.room = roomIn(forecast, stop)};
}

} // namespace headroom
