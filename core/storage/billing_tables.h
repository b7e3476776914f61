#pragma once

#include "core/model/departments.h"
#include "core/model/reservation.h"

namespace headroom {

class Database;

/// What admins have said about money. It belongs to no import, and outlasts the capacities' data.
class BillingTables {
public:
    explicit BillingTables(Database& database) : database_(database) {}

    /// Fills in a capacity's terms, with the region and SKU that follow from them.
    void addTermsTo(Capacity& capacity) const;
    void saveTerms(const QString& capacityId, const BillingTerms& terms) const;

    /// In the order in which they apply: those of one capacity first, and then the oldest.
    std::vector<Reservation> reservations() const;
    /// Adds one, or replaces the one with its id. Returns its id.
    std::int64_t save(const Reservation& reservation) const;
    void removeReservation(std::int64_t id) const;

    DepartmentMap departments() const;
    void save(const DepartmentMap& departments) const;

private:
    void noteChangeOfAll() const;

    Database& database_;
};

} // namespace headroom
