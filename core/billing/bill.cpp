#include "core/billing/bill.h"

#include "core/billing/reservation_cover.h"
#include "core/history/incident_analysis.h"
#include "core/model/calendar.h"

#include <ranges>

namespace headroom {
namespace {

void addReservations(CapacityBill& bill, const ReservationCover& cover) {
    for (const ReservationCover::Use& use : cover.uses) {
        const auto covered = use.coveredCuMs.find(bill.capacity.id);
        if (covered == use.coveredCuMs.end())
            continue;
        const double idleCuMs = use.isShared() ? 0 : use.idleCuMs();
        bill.reservedCuMs += covered->second;
        bill.idleReservedCuMs += idleCuMs;
        bill.reservedCost += use.costOf(covered->second + idleCuMs);
        bill.sharesReservation = bill.sharesReservation || use.isShared();
    }
}

/// One that covers nothing any more is still paid for, and goes with the bill of all capacities.
bool belongsTo(const ReservationCover::Use& use, std::span<const Capacity> capacities, const Accounts& accounts) {
    const auto isBilled = [&](const QString& id) { return std::ranges::contains(capacities, id, &Capacity::id); };
    if (use.coveredCuMs.empty())
        return std::ranges::all_of(recordedOrAll(accounts.capacities), isBilled, &Capacity::id);
    return std::ranges::all_of(use.coveredCuMs | std::views::keys, isBilled);
}

} // namespace

CapacityBill CapacityBill::payAsYouGo(const History& history, TimeRange period, const Accounts& accounts) {
    CapacityBill bill{.capacity = history.capacity(),
                      .period = period,
                      .prices = accounts.billedPricesOf(history.capacity()),
                      .time = RunningTime::of(history, period, accounts),
                      .onDemand = OnDemandUsage::of(history, period)};
    for (const Pause& pause : history.lifecycle().pausesIn(period)) {
        bill.pauseBillsCuMs += knownOr(pause.billCuMs, 0);
        bill.unknownPauseBills += isKnown(pause.billCuMs) ? 0 : 1;
    }
    for (const OverageBill& spell : overageBills(history, period))
        bill.overageCuMs += spell.cuMs;
    return bill;
}

BillAmounts CapacityBill::amounts() const {
    if (!hasData() && reservedCost == 0)
        return {};
    const bool lacksTimepoints = time.cuMs() != 0 && time.assumed == time.length() && pauseBillsCuMs == 0;
    const bool arePausesUnknown = lacksTimepoints || (unknownPauseBills > 0 && pauseBillsCuMs == 0);
    const double sizeCost = prices.perCuHour == 0 ? 0 : prices.ofUsage(time.cuMs() - reservedCuMs);
    return {.capacity = roundedToCents(reservedCost + sizeCost),
            .pauses = arePausesUnknown ? kUnknown : roundedToCents(prices.ofUsage(pauseBillsCuMs)),
            .overage = lacksTimepoints ? kUnknown : roundedToCents(prices.ofOverage(overageCuMs)),
            .onDemand = roundedToCents(prices.ofUsage(onDemand.pricedCuMs))};
}

double CapacityBill::assumedCost() const {
    const double share = time.assumedCuMs > 0 ? time.assumedCuMs / (time.cuMs() + idleReservedCuMs) : 0;
    return roundedToCents(share * amounts().capacity);
}

void CurrencyTotals::add(const QString& currency, double amount) {
    if (!isKnown(amount))
        return;
    const CurrencyTotal* const known = find(currency);
    if (known == nullptr) {
        totals_.push_back({.currency = currency, .amount = amount});
        return;
    }
    totals_[static_cast<std::size_t>(known - totals_.data())].amount += amount;
}

const CurrencyTotal* CurrencyTotals::find(const QString& currency) const {
    const auto found = std::ranges::find_if(
        totals_, [&](const CurrencyTotal& total) { return isSameCurrency(total.currency, currency); });
    return found != totals_.end() ? &*found : nullptr;
}

CurrencyTotals Bill::totals() const {
    CurrencyTotals totals;
    for (const CapacityBill& bill : capacities)
        totals.add(bill.prices.currency, bill.amounts().total());
    for (const IdleReservation& hours : idle)
        totals.add(hours.reservation.currency, hours.cost);
    return totals;
}

Bill billOf(const Accounts& accounts, std::span<const Capacity> capacities, TimeRange period, const WorkHooks& hooks) {
    if (period.empty())
        period = spanOfAllData(capacities, accounts);
    Bill bill{.period = period};
    const ReservationCover cover = ReservationCover::of(accounts, period);
    for (const Capacity& capacity : capacities) {
        hooks.announce(Text::tr("Working out the bill"), shareDone(bill.capacities.size(), capacities.size()));
        bill.capacities.push_back(CapacityBill::payAsYouGo(accounts.historyOf(capacity), period, accounts));
        addReservations(bill.capacities.back(), cover);
    }
    std::ranges::stable_sort(bill.capacities, std::greater(),
                             [](const CapacityBill& each) { return knownOr(each.amounts().total(), -1); });

    for (const ReservationCover::Use& use : cover.uses) {
        const double cost = roundedToCents(use.costOf(use.idleCuMs()));
        if (use.coveredCuMs.empty())
            bill.coveringNothing.push_back(use.reservation);
        if (use.isShared() && cost > 0 && belongsTo(use, capacities, accounts))
            bill.idle.push_back({.reservation = use.reservation, .cuMs = use.idleCuMs(), .cost = cost});
    }
    return bill;
}

std::vector<Bill> monthlyBillsOf(const Accounts& accounts, std::span<const Capacity> capacities,
                                 const WorkHooks& hooks) {
    const std::vector<TimeRange> months = monthsOver(spanOfAllData(capacities, accounts), accounts.zone);
    std::vector<Bill> bills;
    bills.reserve(months.size());
    for (const TimeRange month : months) {
        hooks.announce(Text::tr("Working out each month's bill"), shareDone(bills.size(), months.size()));
        bills.push_back(billOf(accounts, capacities, month, {.stop = hooks.stop}));
    }
    return bills;
}

} // namespace headroom
