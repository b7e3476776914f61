#pragma once

#include "core/billing/on_demand_usage.h"
#include "core/billing/running_time.h"
#include "core/model/progress.h"

namespace headroom {

/// Each is in whole cents, or unknown.
struct BillAmounts {
    /// For the size: reserved and pay-as-you-go.
    double capacity = kUnknown;
    double pauses = kUnknown;
    double overage = kUnknown;
    double onDemand = kUnknown;

    /// Unknown only if the size's cost is.
    double total() const {
        return roundedToCents(capacity + knownOr(pauses, 0) + knownOr(overage, 0) + knownOr(onDemand, 0));
    }
};

/// What one capacity cost in a period.
struct CapacityBill {
    Capacity capacity;
    TimeRange period;
    /// As it is billed.
    Prices prices;
    RunningTime time;
    double pauseBillsCuMs = 0;
    /// Pauses whose bill the data does not tell.
    std::int64_t unknownPauseBills = 0;
    double overageCuMs = 0;
    OnDemandUsage onDemand{};
    /// The running CU that reservations covered, and the idle CU of those that only it can use.
    double reservedCuMs = 0;
    double idleReservedCuMs = 0;
    double reservedCost = 0;
    bool sharesReservation = false;

    /// As if there were no reservations.
    static CapacityBill payAsYouGo(const History& history, TimeRange period, const Accounts& accounts);

    bool hasData() const { return !time.spans.empty() || time.paused > 0s; }
    BillAmounts amounts() const;
    /// The part of the size's cost that is for time without timepoints.
    double assumedCost() const;
    /// The CU-time that the size, the pauses and the overage paid for.
    double paidCuMs() const { return time.cuMs() + idleReservedCuMs + pauseBillsCuMs + overageCuMs; }
};

/// The hours of a shared reservation that no capacity used.
struct IdleReservation {
    Reservation reservation;
    double cuMs = 0;
    double cost = 0;
};

struct CurrencyTotal {
    QString currency;
    double amount = 0;
};

/// Adds amounts, each currency apart, in the order in which they first come. Unknown ones are passed over.
class CurrencyTotals {
public:
    void add(const QString& currency, double amount);
    const std::vector<CurrencyTotal>& all() const { return totals_; }
    /// Null for one that has not been added.
    const CurrencyTotal* find(const QString& currency) const;

private:
    std::vector<CurrencyTotal> totals_;
};

struct Bill {
    TimeRange period;
    /// The dearest first.
    std::vector<CapacityBill> capacities{};
    /// Of the shared reservations whose capacities are all in this bill.
    std::vector<IdleReservation> idle{};
    /// As after a change of currency.
    std::vector<Reservation> coveringNothing{};

    CurrencyTotals totals() const;
};

/// An empty period stands for all their data.
Bill billOf(const Accounts& accounts, std::span<const Capacity> capacities, TimeRange period,
            const WorkHooks& hooks = {});

/// One for each month that the capacities have data of, in order.
std::vector<Bill> monthlyBillsOf(const Accounts& accounts, std::span<const Capacity> capacities,
                                 const WorkHooks& hooks = {});

} // namespace headroom
