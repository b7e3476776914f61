#pragma once

#include "core/model/departments.h"
#include "core/model/reservation.h"
#include "core/results/edits.h"
#include "core/results/table.h"

namespace headroom {

// What an admin has said about money, and the edits of it.

/// One row. With a capacity, these are its prices, and its region and SKU come too.
Table priceRecord(const Prices& defaults, const std::optional<Capacity>& capacity = {});
Edit saveTermsEdit(const Capacity& capacity, const BillingTerms& terms);

Table reservationTable(std::vector<Reservation> reservations, std::vector<Capacity> capacities, const Prices& defaults);
Edit saveReservationEdit(const Reservation& reservation);
Edit removeReservationEdit(const Reservation& reservation);

/// It can be read back as a table of departments.
Table departmentRuleTable(const DepartmentMap& departments);
/// The same for workspaces, with the department that each gets.
Table workspaceDepartmentTable(std::vector<Consumer> workspaces, const DepartmentMap& departments);
Edit saveDepartmentsEdit(const DepartmentMap& departments);

} // namespace headroom
