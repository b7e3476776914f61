#include "core/planning/recovery.h"

#include "core/model/format.h"
#include "core/simulation/protections.h"

namespace headroom {

namespace {

using NewWork = Outlook::NewWork;

/// How far projections look: with the usual load, and with a debt that only falls.
constexpr Timepoints kUsualHorizon = 14 * kTimepointsPerDay;
constexpr Timepoints kQuietHorizon = 366 * kTimepointsPerDay;

double sizeFactorOf(Remedy remedy) {
    return remedy == Remedy::ScaleUp ? 2 : remedy == Remedy::ScaleUpTwice ? 4 : 1;
}

class Projection {
public:
    Projection(const Outlook& outlook, Remedy remedy, NewWork work, double jobCuMs = 0)
        : outlook_(outlook), remedy_(remedy), work_(work),
          jobCuMs_(jobCuMs), account_{remedy == Remedy::Pause ? 0 : outlook.window().debtCuMs} {
        window_.baseCu = outlook.window().baseCu * sizeFactorOf(remedy);
    }

    Timepoints played() const { return played_; }
    /// Whether what is booked now has run out, and nothing is owed.
    bool hasSettled() const { return played_ >= kTimepointsPerDay && account_.debtCuMs == 0; }

    const Window& next() {
        static const std::vector<Load> unitJob = smoothed(std::array{std::pair(1.0, kTimepointsPerDay)});
        Load load = outlook_.loadAt(played_, work_);
        if (remedy_ == Remedy::Pause)
            load = load.without(outlook_.loadAt(played_, NewWork::None));
        if (played_ < kTimepointsPerDay)
            load = load.with(unitJob[static_cast<std::size_t>(played_.count())],
                             [this](double own, double unit) { return own + unit * jobCuMs_; });
        window_.start = outlook_.window().start + played_++;
        account_.post(load, window_);
        if (remedy_ == Remedy::PaidOverage)
            account_.absorb(window_);
        return window_;
    }

private:
    const Outlook& outlook_;
    Remedy remedy_;
    NewWork work_;
    double jobCuMs_;
    DebtAccount account_;
    Window window_;
    Timepoints played_{};
};

struct Played {
    Prospect prospect;
    /// Until the capacity could go back to its size without throttling again.
    double minutesNeeded = 0;
    double billedCuMs = 0;
    double firstDayBilledCuMs = 0;
    /// The gravest line that passes 100% only later, and when.
    std::optional<std::pair<std::size_t, double>> setback{};
};

Played playOut(const Outlook& outlook, Remedy remedy, NewWork work, const Prices& prices) {
    const double factor = sizeFactorOf(remedy);
    const Timepoints horizon = work == NewWork::Usual ? kUsualHorizon : kQuietHorizon;
    Played result{{{0, 0, 0}}};
    std::array<bool, kLineCount> wasClear{};
    for (Projection projection(outlook, remedy, work); !projection.hasSettled() && projection.played() < horizon;) {
        const Window& window = projection.next();
        const double minutes = projection.played() < horizon ? minutesOf(projection.played()) : kNeverMinutes;
        for (std::size_t line = 0; line < kLineCount; ++line) {
            const bool throttles = isOver100(window.linePct[line]) && window.billedCuMs == 0;
            if (throttles)
                result.prospect.minutesToClear[line] = minutes;
            if (throttles && wasClear[line] && (!result.setback || result.setback->first < line))
                result.setback = {line, minutesOf(projection.played())};
            wasClear[line] = wasClear[line] || !throttles;
            if (isOver100(window.linePct[line] * factor))
                result.minutesNeeded = minutes;
        }
        result.billedCuMs += window.billedCuMs;
        result.firstDayBilledCuMs += projection.played() <= kTimepointsPerDay ? window.billedCuMs : 0;
    }
    const double extraCu = outlook.window().baseCu * (factor - 1);
    const double cost = remedy == Remedy::Pause ? prices.ofUsage(outlook.owedCuMs())
                        : extraCu > 0           ? extraCu * result.minutesNeeded / 60 * prices.perCuHour
                                                : prices.ofOverage(result.billedCuMs);
    result.prospect.heldBySurge = outlook.isSurging() && remedy != Remedy::Pause;
    result.prospect.cost = std::isfinite(cost) ? cost : kUnknown;
    return result;
}

QString sideEffectsOf(Remedy remedy, const Outlook& outlook, const Played& played) {
    switch (remedy) {
    case Remedy::Wait:
        if (outlook.paysOverage())
            return Text::tr("With paid overage off or at its limit, users would be throttled until it clears.");
        return played.minutesNeeded > 0 ? Text::tr("Users stay throttled until it clears.")
               : outlook.isSurging()    ? Text::tr("Surge protection refuses background jobs.")
                                        : Text::tr("Nobody is throttled.");
    case Remedy::Pause:
        return Text::tr("Bills %1 at once. Running work stops, and nothing opens until you resume.")
            .arg(format::cuHours(outlook.owedCuMs()));
    case Remedy::PaidOverage:
        return Text::tr("Needs a daily limit of %1; the default is %2.")
            .arg(format::cuHours(played.firstDayBilledCuMs),
                 format::cuHours(defaultOverageLimitCuMs(outlook.window().baseCu)));
    default:
        if (!std::isfinite(played.minutesNeeded))
            return Text::tr("Billed until you scale back, which would bring the throttling back.");
        return Text::tr("Billed until you scale back. Keep it for at least %1, or the throttling returns.")
            .arg(format::duration(played.minutesNeeded));
    }
}

double largestJobCuMs(const Outlook& outlook, NewWork work) {
    const auto fits = [&](double jobCuMs) {
        for (Projection projection(outlook, Remedy::Wait, work, jobCuMs);
             projection.played() < 2 * kTimepointsPerDay;) {
            if (std::ranges::any_of(projection.next().linePct, isOver100))
                return false;
        }
        return true;
    };
    double low = 0;
    double high = outlook.window().budgetCuMs() * kTimepointsPerDay.count() * 1.01;
    for (int step = 0; step < 40; ++step)
        (fits((low + high) / 2) ? low : high) = (low + high) / 2;
    return toCuMs(std::floor(toCuS(low)));
}

} // namespace

bool isThrottling(const Outlook& outlook) {
    return std::ranges::any_of(Projection(outlook, Remedy::Wait, NewWork::None).next().linePct, isOver100);
}

std::vector<RecoveryOption> recoveryOptions(const Outlook& outlook, const QString& sku, const Prices& prices) {
    std::vector<RecoveryOption> options;
    for (const Remedy remedy : kRemedies) {
        const double sizeCu = outlook.window().baseCu * sizeFactorOf(remedy);
        const bool scales = sizeFactorOf(remedy) > 1;
        RecoveryOption& option = options.emplace_back(RecoveryOption{remedy});
        option.tag = scales                    ? sizeName(sizeCu, sku)
                     : remedy == Remedy::Wait  ? Text::tr("Wait")
                     : remedy == Remedy::Pause ? Text::tr("Pause")
                                               : stageName(Stage::PaidOverage);
        option.name = scales ? Text::tr("Scale to %1").arg(option.tag) : option.tag;
        if (remedy != Remedy::Wait && !mayPayOverage(familyOf(sku))) {
            option.nothingNew.sideEffects = option.usualLoad.sideEffects =
                Text::tr("Not possible on %1: only an F size has this on demand.").arg(sku);
        } else if (scales && sizeCu > kFabricSizesCu.back()) {
            option.nothingNew.sideEffects = option.usualLoad.sideEffects = Text::tr("There is no such size.");
        } else {
            const auto prospectWith = [&](NewWork work) {
                Played played = playOut(outlook, remedy, work, prices);
                played.prospect.sideEffects = sideEffectsOf(remedy, outlook, played);
                if (played.setback)
                    played.prospect.sideEffects.prepend(
                        Text::tr("The %1 passes 100% in %2.")
                            .arg(lineName(played.setback->first), format::duration(played.setback->second)) +
                        ' ');
                return played.prospect;
            };
            option.nothingNew = prospectWith(NewWork::None);
            if (!outlook.usualDay().empty())
                option.usualLoad = prospectWith(NewWork::Usual);
        }
    }
    return options;
}

QString recoverySentence(const Outlook& outlook, std::span<const RecoveryOption> options, NewWork work,
                         const Prices& prices) {
    if (outlook.paysOverage())
        return Text::tr("Paid overage is keeping users from being throttled. Going on with it costs about %1.")
            .arg(prices.money(
                std::ranges::find(options, Remedy::PaidOverage, &RecoveryOption::remedy)->with(work).cost));
    const double waitMinutes = options.front().with(work).minutesToClearAll();
    QString sentence = std::isinf(waitMinutes)
                           ? Text::tr("Waiting does not end the throttling.")
                           : Text::tr("Waiting ends the throttling in %1.").arg(format::duration(waitMinutes));
    const RecoveryOption* cheapest = nullptr;
    for (const RecoveryOption& option : options) {
        if (option.with(work).minutesToClearAll() == 0 &&
            option.with(work).cost < (cheapest != nullptr ? cheapest->with(work).cost : HUGE_VAL))
            cheapest = &option;
    }
    if (cheapest == nullptr || waitMinutes == 0)
        return sentence;
    return sentence + ' ' +
           Text::tr("The cheapest way to end it at once: %1, for about %2.")
               .arg(cheapest->name, prices.money(cheapest->with(work).cost));
}

void project(const Outlook& outlook, Remedy remedy, NewWork work, double jobCuMs, Timepoints length,
             const std::function<void(const Window&)>& visit) {
    for (Projection projection(outlook, remedy, work, jobCuMs); projection.played() < length;)
        visit(projection.next());
}

Room roomIn(const Outlook& outlook) {
    const auto largest = [&](NewWork work) { return outlook.isSurging() ? 0 : largestJobCuMs(outlook, work); };
    return {largest(NewWork::None), outlook.usualDay().empty() ? kUnknown : largest(NewWork::Usual)};
}

WaysAhead waysAhead(const Outlook& outlook, const Capacity& capacity, const Prices& prices) {
    if (isThrottling(outlook))
        return {recoveryOptions(outlook, capacity.skuAt(outlook.window().baseCu), prices), {}};
    return {{}, roomIn(outlook)};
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

QString basisOf(const Outlook& outlook, const QTimeZone& zone) {
    QString bookings =
        outlook.isExact()
            ? Text::tr("Work that is already smoothed into the hours ahead is taken from the stored operations.")
            : Text::tr("This is an estimate: without its operations, the work smoothed into the hours ahead is worked "
                       "out from the three lines.");
    if (outlook.isSurging())
        bookings.prepend(Text::tr("Surge protection is refusing background jobs, until the 24-hour line falls below "
                                  "its recovery setting.") +
                         ' ');
    if (outlook.usualDay().empty())
        return bookings + ' ' + Text::tr("There is no other full day of history to tell the usual load.");
    return bookings + ' ' +
           Text::tr("The usual load is that of the 24 hours from %1, with none of it refused.")
               .arg(format::shortTime(outlook.usualDay().start, zone));
}

} // namespace headroom
