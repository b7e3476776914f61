#pragma once

#include "core/model/reservation.h"
#include "core/results/edits.h"
#include "core/results/table.h"

namespace headroom {

// Prices and reservations, and the edits of them.

/// One row. With a capacity, these are its prices, and its region and SKU come too.
Table priceRecord(const Prices& defaults, const std::optional<Capacity>& capacity = {});
Edit saveTermsEdit(const Capacity& capacity, const BillingTerms& terms);

Table reservationTable(std::vector<Reservation> reservations, std::vector<Capacity> capacities, const Prices& defaults);
Edit saveReservationEdit(const Reservation& reservation);
Edit removeReservationEdit(const Reservation& reservation);

} // namespace headroom
