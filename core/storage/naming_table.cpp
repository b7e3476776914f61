#include "core/storage/naming_table.h"

#include "core/storage/database.h"

namespace headroom {
namespace {

/// Two columns of the table `capacity`.
struct NamingField {
    std::string textColumn;
    std::string timeColumn;
};

const NamingField kNameField{.textColumn = "name", .timeColumn = "named_at_ms"};
const NamingField kSkuField{.textColumn = "sku", .timeColumn = "sized_at_ms"};

} // namespace

void NamingTable::add(const CapacityIdentity& identity, ImportId import) const {
    const auto note = [&](const NamingField& field, const std::string& text, Instant at) {
        if (text.empty())
            return;
        database_.run("INSERT OR FAIL INTO capacity_naming VALUES (?1, ?2, ?3, ?4, ?5)"
                      " ON CONFLICT DO UPDATE SET text = ?4, at_ms = ?5 WHERE at_ms < ?5",
                      capacity_, field.textColumn, import, text, at);
        database_.run("UPDATE OR FAIL capacity SET " + field.textColumn + " = ?2, " + field.timeColumn +
                          " = ?3 WHERE key = ?1 AND (" + field.textColumn + " IS NULL OR " + field.timeColumn +
                          " < ?3)",
                      capacity_, text, at);
    };
    note(kNameField, identity.name, identity.namedAt);
    note(kSkuField, identity.sku, identity.sizedAt);
    if (!identity.region.empty()) // A capacity never leaves its region.
        database_.run("UPDATE OR FAIL capacity SET region = ? WHERE key = ? AND region IS NULL", identity.region,
                      capacity_);
}

void NamingTable::takeBack(ImportId import) const {
    database_.run("DELETE FROM capacity_naming WHERE capacity = ? AND import_id = ?", capacity_, import);
    for (const NamingField& field : {kNameField, kSkuField}) {
        database_.run("UPDATE capacity SET (" + field.textColumn + ", " + field.timeColumn +
                          ") = (SELECT text, at_ms FROM capacity_naming WHERE capacity = ?1 AND field = ?2"
                          " ORDER BY at_ms DESC, import_id LIMIT 1) WHERE key = ?1",
                      capacity_, field.textColumn);
    }
}

void NamingTable::clear() const {
    database_.run("DELETE FROM capacity_naming WHERE capacity = ?", capacity_);
}

} // namespace headroom
