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
    /// What is left at `present` for some capacities, once all others have taken their average size of the last week.
    static ReservationPool leftFor(const QStringList& capacityIds, const Accounts& accounts, Timepoint present);

    /// Takes a size off the reservations that cover any of these capacities. Returns the CU that none covers.
    double take(const QStringList& capacityIds, double cu);
    PaidCu paidFor(const QStringList& capacityIds) const;
    /// Each with the size that is left.
    std::vector<Reservation> reservations() const;

private:
    struct Entry {
        Reservation left;
        QStringList coveredIds;

        bool covers(const QStringList& capacityIds) const;
    };

    std::vector<Entry> entries_;
};

} // namespace headroom
