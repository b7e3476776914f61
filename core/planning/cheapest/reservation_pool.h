#pragma once

#include "core/billing/accounts.h"

namespace headroom {

/// Reserved CU that a capacity can use, and that are paid for whatever it does.
struct PaidCu {
    double cu = 0;
    double monthlyCost = 0;
    /// Of the reservation that ends first.
    Day lastDay{};
};

/// The CU of the reservations that run at some time, as capacities take them.
class ReservationPool {
public:
    /// How some capacities run, merged into the first.
    struct Claim {
        QStringList capacityIds;
        double meanCu = 0;
        double topCu = 0;
    };

    /// The part that some capacities have at the end of their data, or in the month after if one starts then. The
    /// others claim theirs by their last week.
    static ReservationPool leftFor(const QStringList& capacityIds, const Accounts& accounts);

    /// Takes a size off the reservations that cover these capacities, merged into the first.
    /// Returns the CU that none covers.
    double take(const QStringList& capacityIds, double cu);
    PaidCu paidFor(const QStringList& capacityIds) const;
    /// Each claim's share. Those add up to the whole.
    std::vector<PaidCu> splitAmong(std::span<const Claim> claims) const;
    /// Each with the size that is left.
    std::vector<Reservation> reservations() const;

private:
    struct Entry {
        Reservation left;
        QStringList coveredIds;

        /// Those too that it could be given to: they have its region and currency.
        QStringList reachableIds;

        bool coversAny(const QStringList& capacityIds) const;
        bool covers(const QStringList& mergedIds) const {
            return coversAny(mergedIds) && reachableIds.contains(mergedIds.front());
        }
    };

    static Entry entryOf(const Reservation& reservation, const Accounts& accounts);

    /// For each entry, the CU of each claim: first for its average size, then up to its largest, then of what is idle.
    std::vector<std::vector<double>> sharesCuOf(std::span<const Claim> claims) const;

    std::vector<Entry> entries_;
};

} // namespace headroom
