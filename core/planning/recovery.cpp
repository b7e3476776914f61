#include "core/planning/recovery.h"

namespace headroom {
namespace {

using NewWork = Outlook::NewWork;
using Offer = RecoveryOption::Offer;

/// How far projections look: with the usual load, and with a debt that only falls.
constexpr Timepoints kUsualHorizon = 14 * kTimepointsPerDay;
constexpr Timepoints kQuietHorizon = 366 * kTimepointsPerDay;

Prospect playOut(const Outlook& outlook, const Assumptions& assumptions) {
    const double factor = sizeFactorOf(assumptions.remedy);
    const Timepoints horizon = assumptions.work == NewWork::Usual ? kUsualHorizon : kQuietHorizon;
    Prospect prospect{.minutesToClear = {0, 0, 0}, .minutesToKeep = 0};
    std::array<bool, kLineCount> wasClear{};
    Projection projection(outlook, assumptions);
    // The usual load comes again each day, and may need the larger size each day.
    const auto mayNeedItAgain = [&] {
        const double minutesWithout = minutesOf(projection.played()) - prospect.minutesToKeep;
        return assumptions.work == NewWork::Usual && factor > 1 && minutesWithout < minutesOf(kTimepointsPerDay);
    };
    while ((!projection.hasSettled() || mayNeedItAgain()) && projection.played() < horizon) {
        const Window& window = projection.next();
        const double minutes = projection.played() < horizon ? minutesOf(projection.played()) : kNeverMinutes;
        for (std::size_t line = 0; line < kLineCount; ++line) {
            const bool throttles = isOver100(window.linePct[line]) && window.billedCuMs == 0;
            if (throttles)
                prospect.minutesToClear[line] = minutes;
            if (throttles && wasClear[line] && (!prospect.setback || prospect.setback->line < line))
                prospect.setback = Setback{.line = line, .afterMinutes = minutesOf(projection.played())};
            wasClear[line] = wasClear[line] || !throttles;
            if (isOver100(window.linePct[line] * factor))
                prospect.minutesToKeep = minutes;
        }
        prospect.billedCuMs += window.billedCuMs;
        if (projection.played() <= kTimepointsPerDay)
            prospect.firstDayBilledCuMs += window.billedCuMs;
    }
    if (mayNeedItAgain())
        prospect.minutesToKeep = kNeverMinutes;
    prospect.minutesToClearAtBest = prospect.minutesToClearAll();
    return prospect;
}

void keepTheWorse(Prospect& worst, const Prospect& other) {
    for (std::size_t line = 0; line < kLineCount; ++line)
        raiseTo(worst.minutesToClear[line], other.minutesToClear[line]);
    lowerTo(worst.minutesToClearAtBest, other.minutesToClearAtBest);
    raiseTo(worst.minutesToKeep, other.minutesToKeep);
    raiseTo(worst.billedCuMs, other.billedCuMs);
    raiseTo(worst.firstDayBilledCuMs, other.firstDayBilledCuMs);
    if (other.setback && (!worst.setback || worst.setback->line < other.setback->line))
        worst.setback = other.setback;
}

double costOf(const RecoveryOption& option, const Prospect& prospect, const Outlook& outlook, const Prices& prices) {
    if (option.remedy == Remedy::Wait)
        return 0;
    const SkuFamily family = familyOf(option.sku);
    if (family != SkuFamily::F && family != SkuFamily::Unknown)
        return kUnknown;
    if (option.remedy == Remedy::Pause)
        return prices.ofUsage(outlook.owedCuMs());
    if (option.remedy == Remedy::PaidOverage)
        return prices.ofOverage(prospect.billedCuMs);
    const double extraCu = option.baseCu - outlook.window().baseCu;
    return std::isfinite(prospect.minutesToKeep) ? extraCu * prospect.minutesToKeep / 60 * prices.perCuHour : kUnknown;
}

Prospect prospectOf(const RecoveryOption& option, NewWork work, const Outlook& outlook, const Prices& prices) {
    Prospect prospect;
    for (std::size_t way = 0; way < outlook.ways(); ++way)
        keepTheWorse(prospect, playOut(outlook, {.remedy = option.remedy, .work = work, .way = way}));
    prospect.heldBySurge = outlook.isSurging() && option.remedy != Remedy::Pause;
    prospect.cost = costOf(option, prospect, outlook, prices);
    if (sizeFactorOf(option.remedy) == 1)
        prospect.minutesToKeep = kUnknown;
    return prospect;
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

std::vector<RecoveryOption> recoveryOptions(const Outlook& outlook, const QString& sku, const Prices& prices) {
    std::vector<RecoveryOption> options;
    for (const Remedy remedy : kRemedies) {
        const double baseCu = outlook.window().baseCu * sizeFactorOf(remedy);
        RecoveryOption option{
            .remedy = remedy, .offer = offerOf(remedy, familyOf(sku), baseCu), .sku = sku, .baseCu = baseCu};
        if (option.offer == Offer::Offered || option.offer == Offer::ByAutoscale) {
            option.nothingNew = prospectOf(option, NewWork::None, outlook, prices);
            if (!outlook.usualDay().empty())
                option.usualLoad = prospectOf(option, NewWork::Usual, outlook, prices);
        }
        options.push_back(option);
    }
    return options;
}

WaysAhead waysAhead(const Outlook& outlook, const Capacity& capacity, const Prices& prices) {
    if (isThrottling(outlook))
        return {recoveryOptions(outlook, capacity.skuAt(outlook.window().baseCu), prices), {}};
    return {{}, roomIn(outlook)};
}

} // namespace headroom
