#pragma once

#include "core/history/history.h"
#include "core/model/departments.h"
#include "core/model/reservation.h"

namespace headroom {

/// All that pricing a capacity takes, in one state of the store. Reservations are shared, so it has every capacity.
struct Accounts {
    std::vector<Capacity> capacities;
    std::vector<Reservation> reservations;
    DepartmentMap departments;
    HistorySource historyOf;
    Prices defaultPrices;
    /// Of months, days and hours of the week.
    QTimeZone zone;
    Instant now = currentInstant();

    static Accounts of(Store& store, HistorySource historyOf, const Prices& defaultPrices, const QTimeZone& zone);
    /// For a caller that has only one history, which must outlive the result. Others are read when they are needed.
    static Accounts around(const History& history, const Prices& defaultPrices, const QTimeZone& zone);

    Prices billedPricesOf(const Capacity& capacity) const { return headroom::billedPricesOf(capacity, defaultPrices); }
    Prices listPricesOf(const Capacity& capacity) const { return headroom::listPricesOf(capacity, defaultPrices); }
    std::vector<Capacity> capacitiesUnder(const Reservation& reservation) const {
        return headroom::capacitiesUnder(reservation, capacities, defaultPrices);
    }
    /// Throws if it is not stored.
    const Capacity& capacityWithId(const QString& id) const;
};

} // namespace headroom
