#include "core/planning/recovery_text.h"

#include "core/model/format.h"
#include "core/simulation/protections.h"

namespace headroom {
namespace {

using Offer = RecoveryOption::Offer;

constexpr double kCuPerVCore = 8;
/// A best and a worst case that are closer than this are told as one.
constexpr double kSameFigure = 0.97;

/// Rounded up, for a time that must not be cut short.
QString leastDuration(double minutes) {
    const double stepMinutes = minutes < 48 * 60 ? 1 : 60;
    return format::duration(std::ceil(minutes / stepMinutes) * stepMinutes);
}

QString addedVCores(const RecoveryOption& option) {
    const double addedCu = option.baseCu - option.baseCu / sizeFactorOf(option.remedy);
    return format::number(std::ceil(addedCu / kCuPerVCore));
}

QString whyNotOffered(const RecoveryOption& option) {
    if (option.offer == Offer::NoSuchSize)
        return Text::tr("There is no such SKU.");
    if (option.remedy == Remedy::Pause)
        return Text::tr("%1 cannot be paused.").arg(option.sku);
    if (option.remedy == Remedy::PaidOverage)
        return Text::tr("Only an F SKU can pay for overage.");
    return Text::tr("%1 cannot be scaled on demand. Move workspaces to another capacity instead.").arg(option.sku);
}

QString effectOfWaiting(const Prospect& prospect, const Outlook& outlook) {
    const double minutes = prospect.minutesToClearAll();
    if (outlook.paysOverage())
        return Text::tr("This is how long users would be throttled with paid overage off or at its limit.");
    if (std::isinf(minutes))
        return Text::tr("Users stay throttled: this load leaves no room to pay off the carryforward.");
    if (minutes > 0)
        return isThrottling(outlook) ? Text::tr("Users stay throttled until it clears.")
                                     : Text::tr("Users are then throttled until it clears.");
    return outlook.isSurging() ? Text::tr("Surge protection rejects background jobs.")
                               : Text::tr("Nobody is throttled.");
}

QString effectOfScaling(const RecoveryOption& option, const Prospect& prospect) {
    if (prospect.minutesToKeep == 0)
        return Text::tr("No line is over 100%, so it is not needed.");
    const bool isForGood = std::isinf(prospect.minutesToKeep);
    if (option.offer == Offer::ByAutoscale)
        return isForGood ? Text::tr("Each v-core is billed by the day, and this load would need them for good.")
                         : Text::tr("Each v-core is billed by the day. They are needed for at least %1.")
                               .arg(leastDuration(prospect.minutesToKeep));
    if (isForGood)
        return Text::tr("Billed until you scale back, which would bring the throttling back.");
    return Text::tr("Billed until you scale back. Keep it for at least %1, or the throttling returns.")
        .arg(leastDuration(prospect.minutesToKeep));
}

QString effectOf(const RecoveryOption& option, const Prospect& prospect, const Outlook& outlook) {
    switch (option.remedy) {
    case Remedy::Wait: return effectOfWaiting(prospect, outlook);
    case Remedy::Pause:
        return Text::tr("Bills %1 at once. Running work stops, and nothing opens until you resume.")
            .arg(format::cuHours(outlook.owedCuMs()));
    case Remedy::PaidOverage:
        return Text::tr("Needs a daily limit of %1; the default is %2.")
            .arg(format::cuHours(prospect.firstDayBilledCuMs),
                 format::cuHours(defaultOverageLimitCuMs(outlook.window().baseCu)));
    default: return effectOfScaling(option, prospect);
    }
}

QString waitingSentence(const Prospect& waiting) {
    const double minutes = waiting.minutesToClearAll();
    const QString atBest = format::duration(waiting.minutesToClearAtBest);
    if (std::isinf(waiting.minutesToClearAtBest))
        return Text::tr("Waiting does not end the throttling.");
    if (std::isinf(minutes))
        return Text::tr("Waiting may not end the throttling; at best it takes %1.").arg(atBest);
    if (waiting.minutesToClearAtBest < minutes * kSameFigure)
        return Text::tr("Waiting ends the throttling within %1, and at best in %2.")
            .arg(format::duration(minutes), atBest);
    return Text::tr("Waiting ends the throttling in %1.").arg(format::duration(minutes));
}

/// Of those that end the throttling at once, the cheapest; or the first, where no cost is known.
const RecoveryOption* quickestWayOut(std::span<const RecoveryOption> options, Outlook::NewWork work) {
    const RecoveryOption* best = nullptr;
    for (const RecoveryOption& option : options) {
        const Prospect& prospect = option.with(work);
        if (prospect.minutesToClearAll() != 0)
            continue;
        if (best == nullptr || prospect.cost < knownOr(best->with(work).cost, HUGE_VAL))
            best = &option;
    }
    return best;
}

} // namespace

QString remedyTag(const RecoveryOption& option) {
    switch (option.remedy) {
    case Remedy::Wait: return Text::tr("Wait");
    case Remedy::Pause: return Text::tr("Pause");
    case Remedy::PaidOverage: return stageName(Stage::PaidOverage);
    default: break;
    }
    return option.offer == Offer::ByAutoscale ? Text::tr("+%1 v-cores").arg(addedVCores(option))
                                              : sizeName(option.baseCu, option.sku);
}

QString remedyName(const RecoveryOption& option) {
    if (option.offer == Offer::ByAutoscale)
        return Text::tr("Autoscale by %1 v-cores").arg(addedVCores(option));
    return sizeFactorOf(option.remedy) > 1 ? Text::tr("Scale to %1").arg(remedyTag(option)) : remedyTag(option);
}

QString sideEffectsOf(const RecoveryOption& option, Outlook::NewWork work, const Outlook& outlook) {
    if (option.offer == Offer::NotOnThisSku || option.offer == Offer::NoSuchSize)
        return whyNotOffered(option);
    const Prospect& prospect = option.with(work);
    if (!isKnown(prospect.minutesToClearAll()))
        return {};
    QStringList sentences;
    if (const std::optional<Setback>& setback = prospect.setback)
        sentences << Text::tr("The %1 passes 100% in %2.")
                         .arg(lineName(setback->line), format::duration(setback->afterMinutes));
    sentences << effectOf(option, prospect, outlook);
    return sentences.join(' ');
}

QString recoverySentence(const Outlook& outlook, std::span<const RecoveryOption> options, Outlook::NewWork work,
                         const Prices& prices) {
    if (outlook.paysOverage()) {
        const RecoveryOption& paying = *std::ranges::find(options, Remedy::PaidOverage, &RecoveryOption::remedy);
        return Text::tr("Paid overage is keeping users from being throttled. Going on with it costs about %1.")
            .arg(prices.money(paying.with(work).cost));
    }
    const Prospect& waiting = options.front().with(work);
    QStringList sentences{waitingSentence(waiting)};
    const RecoveryOption* best = quickestWayOut(options, work);
    if (best != nullptr && waiting.minutesToClearAll() > 0) {
        const double cost = best->with(work).cost;
        sentences << (isKnown(cost) ? Text::tr("The cheapest way to end it at once: %1, for about %2.")
                                          .arg(remedyName(*best), prices.money(cost))
                                    : Text::tr("To end it at once: %1.").arg(remedyName(*best)));
    }
    return sentences.join(' ');
}

QString roomSentence(const Room& room, std::optional<double> jobCuMs) {
    const auto amount = [](double cuMs) { return Text::tr("%1 CU-seconds").arg(format::number(toCuS(cuMs))); };
    const QString limits = isKnown(room.usualLoadCuMs)
                               ? Text::tr("%1 beside the usual load, or %2 if nothing else starts")
                                     .arg(amount(room.usualLoadCuMs), amount(room.nothingNewCuMs))
                               : Text::tr("%1 if nothing else starts").arg(amount(room.nothingNewCuMs));
    if (!jobCuMs)
        return Text::tr("The largest background job that could land at this time without throttling anyone is %1.")
            .arg(limits);
    const QString verdict = *jobCuMs <= room.largestJobCuMs() ? Text::tr("A job of %1 fits. There is room for %2.")
                            : *jobCuMs <= room.nothingNewCuMs
                                ? Text::tr("A job of %1 does not fit beside the usual load. There is room for %2.")
                                : Text::tr("A job of %1 does not fit. There is room for %2.");
    return verdict.arg(amount(*jobCuMs), limits);
}

QString basisOf(const Outlook& outlook, const Capacity& capacity, const QTimeZone& zone) {
    QStringList sentences;
    if (outlook.isSurging())
        sentences << Text::tr(
            "Surge protection is rejecting background jobs, until the 24-hour line falls below its recovery setting.");
    if (outlook.isExact())
        sentences << Text::tr(
            "Work that is already smoothed into the hours ahead is taken from the stored operations.");
    else
        sentences << Text::tr("This is an estimate: work that is already smoothed into the hours ahead is worked out "
                              "from the lines of the day before. Where they leave doubt, the worst case is given.");
    if (outlook.usualDay().empty())
        sentences << Text::tr("There is no other full day of history to tell the usual load.");
    else if (DayKind::of(outlook.usualDay().start) == DayKind::of(outlook.window().start))
        sentences << Text::tr("The usual load is that of the 24 hours from %1, with none of it rejected.")
                         .arg(format::shortTime(outlook.usualDay().start, zone));
    else
        sentences << Text::tr("The history has no other day of this kind, so the usual load is that of the 24 hours "
                              "from %1, which may be lighter or heavier.")
                         .arg(format::shortTime(outlook.usualDay().start, zone));
    const SkuFamily family = familyOf(capacity.sku);
    if (family == SkuFamily::Unknown && isThrottling(outlook))
        sentences << Text::tr("The data names no SKU. The ways out and their costs hold if it is an F SKU.");
    if ((family == SkuFamily::A || family == SkuFamily::P) && isThrottling(outlook))
        sentences << Text::tr("The prices are those of F SKUs, so the costs on %1 are unknown.").arg(capacity.sku);
    return sentences.join(' ');
}

} // namespace headroom
