#pragma once

#include "core/billing/running_time.h"

#include <map>

namespace headroom {

/// How the reservations of a period were used. In each timepoint, one covers its capacities in proportion to their
/// sizes, after those before it in the store's order.
struct ReservationCover {
    struct Use {
        Reservation reservation;
        /// By the id of each capacity that it can cover.
        std::map<QString, double> coveredCuMs{};
        /// For its term within the period, until now.
        double paidCuMs = 0;

        /// Whether its idle hours are no single capacity's.
        bool isShared() const { return reservation.capacityId.isEmpty() || coveredCuMs.empty(); }
        double idleCuMs() const;
        double costOf(double cuMs) const { return toCuHours(cuMs) * reservation.perCuHour; }
    };

    std::vector<Use> uses{};

    static ReservationCover of(const Accounts& accounts, TimeRange period);
};

} // namespace headroom
