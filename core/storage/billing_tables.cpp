#include "core/storage/billing_tables.h"

#include "core/model/error.h"
#include "core/model/text.h"
#include "core/storage/database.h"

namespace headroom {
namespace {

BillingTerms termsIn(Row& row) {
    BillingTerms terms{.region = qstr(row.bytes()), .sku = qstr(row.bytes())};
    if (!row.nextIsNull())
        terms.prices = {.currency = qstr(row.bytes()),
                        .dated = qstr(row.bytes()),
                        .perCuHour = row.figure(),
                        .reservedDiscountPct = row.figure(),
                        .overageFactor = row.figure(),
                        .perViewerMonth = row.figure()};
    return terms;
}

} // namespace

void BillingTables::addTermsTo(Capacity& capacity) const {
    database_.forEachRow(
        "SELECT given_region, given_sku, currency, dated, per_cu_hour, reserved_discount_pct, overage_factor,"
        " per_viewer_month FROM billing_terms WHERE capacity_id = ?",
        [&](Row& row) { capacity.terms = termsIn(row); }, capacity.id);
    const BillingTerms& terms = capacity.terms;
    if (!terms.region.isEmpty())
        capacity.region = terms.region;
    if (!terms.sku.isEmpty() && familyOf(capacity.sku) == SkuFamily::Unknown)
        capacity.sku = capacity.windows > 0 ? sizeName(capacity.baseCu, terms.sku) : terms.sku;
}

void BillingTables::saveTerms(const QString& capacityId, const BillingTerms& terms) const {
    database_.run("INSERT OR REPLACE INTO billing_terms (capacity_id, given_region, given_sku) VALUES (?, ?, ?)",
                  capacityId, terms.region.trimmed(), terms.sku);
    if (const std::optional<Prices>& own = terms.prices)
        database_.run("UPDATE billing_terms SET (currency, dated, per_cu_hour, reserved_discount_pct, overage_factor,"
                      " per_viewer_month) = (?, ?, ?, ?, ?, ?) WHERE capacity_id = ?",
                      own->currency, own->dated, own->perCuHour, own->reservedDiscountPct, own->overageFactor,
                      own->perViewerMonth, capacityId);
    noteChangeOfAll();
}

std::vector<Reservation> BillingTables::reservations() const {
    std::vector<Reservation> all;
    database_.forEachRow("SELECT id, size_cu, start_day, end_day, capacity_id, region, currency, per_cu_hour"
                         " FROM reservation ORDER BY capacity_id = '', start_day, id",
                         [&](Row& row) {
                             all.push_back({.id = row.integer(),
                                            .sizeCu = row.figure(),
                                            .start = row.day(),
                                            .end = row.day(),
                                            .capacityId = qstr(row.bytes()),
                                            .region = qstr(row.bytes()),
                                            .currency = qstr(row.bytes()),
                                            .perCuHour = row.figure()});
                         });
    return all;
}

std::int64_t BillingTables::save(const Reservation& reservation) const {
    noteChangeOfAll();
    return database_
        .integer("INSERT OR REPLACE INTO reservation VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                 reservation.id, reservation.sizeCu, reservation.start, reservation.end, reservation.capacityId,
                 reservation.region.trimmed(), reservation.currency.trimmed(), reservation.perCuHour)
        .value();
}

void BillingTables::removeReservation(std::int64_t id) const {
    if (database_.run("DELETE FROM reservation WHERE id = ?", id) == 0)
        throw Error(Text::tr("The store has no reservation number %1.").arg(id));
    noteChangeOfAll();
}

DepartmentMap BillingTables::departments() const {
    std::vector<DepartmentRule> rules;
    database_.forEachRow("SELECT workspace, department, name FROM department_rule ORDER BY place", [&](Row& row) {
        rules.push_back({.workspace = qstr(row.bytes()), .department = qstr(row.bytes()), .name = qstr(row.bytes())});
    });
    return DepartmentMap(rules);
}

void BillingTables::save(const DepartmentMap& departments) const {
    database_.run("DELETE FROM department_rule");
    for (const DepartmentRule& rule : departments.rules())
        database_.run("INSERT INTO department_rule VALUES (NULL, ?, ?, ?)", rule.workspace, rule.department, rule.name);
    noteChangeOfAll();
}

/// Capacities share reservations, so one's terms can change another's bill.
void BillingTables::noteChangeOfAll() const {
    database_.run("UPDATE capacity SET revision = revision + 1");
}

} // namespace headroom
