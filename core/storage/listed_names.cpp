#include "core/storage/listed_names.h"

#include "core/storage/database.h"
#include "core/storage/naming_table.h"

#include <QBitArray>

#include <ranges>

namespace headroom {
namespace {

constexpr qsizetype kNumbersPerByte = 8;

/// The names that one import gave.
struct Listing {
    ImportId import{};
    std::int64_t turn = 0;
    QBitArray numbers{};

    bool has(qsizetype number) const { return number < numbers.size() && numbers.testBit(number); }
    void add(qsizetype number) {
        if (number >= numbers.size())
            numbers.resize((number / kNumbersPerByte + 1) * kNumbersPerByte);
        numbers.setBit(number);
    }
    Blob packed() const { return Blob::of(std::span(numbers.bits(), numbers.size() / kNumbersPerByte)); }
};

/// The latest first.
std::vector<Listing> storedListings(Database& database) {
    std::vector<Listing> listings;
    database.forEachRow("SELECT import_id, turn, numbers FROM listing ORDER BY turn DESC", [&](Row& row) {
        Listing& listing = listings.emplace_back(row.as<ImportId>());
        listing.turn = row.integer();
        const std::string_view bits = row.bytes();
        listing.numbers = QBitArray::fromBits(bits.data(), std::ssize(bits) * kNumbersPerByte);
    });
    return listings;
}

/// From the columns name_of, id, name, kind and workspace_id.
ListedName listedNameIn(Row& row) {
    return {.of = row.as<ListedName::Of>(),
            .id = std::string(row.bytes()),
            .name = std::string(row.bytes()),
            .kind = std::string(row.bytes()),
            .workspaceId = std::string(row.bytes())};
}

/// A list that lacks a column does not erase what an earlier one had in it.
ListedName completed(ListedName name, const std::optional<ListedName>& earlier) {
    for (const auto field : {&ListedName::kind, &ListedName::workspaceId}) {
        if (earlier && (name.*field).empty())
            name.*field = *earlier.*field;
    }
    return name;
}

/// Returns the name's number, which is `newNumber` unless it is stored already.
std::int64_t putListedName(Database& database, const ListedName& name, std::int64_t newNumber, const Listing& listing) {
    return database
        .integer("INSERT INTO listed_name VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)"
                 " ON CONFLICT DO UPDATE SET import_id = ?7, turn = ?8 RETURNING number",
                 name.of, name.id, name.name, name.kind, name.workspaceId, newNumber, listing.import, listing.turn)
        .value();
}

/// Any capacity may show a listed name.
void outdateAllCapacities(Database& database) {
    database.run("UPDATE capacity SET revision = revision + 1");
}

} // namespace

void ListedNames::forEachName(const std::function<void(std::string_view, std::string_view)>& visit) const {
    database_.forEachRow("SELECT id, name FROM listed_name", [&](Row& row) {
        const std::string_view id = row.bytes();
        visit(id, row.bytes());
    });
}

bool ListedNames::isEmpty() const {
    return !database_.integer("SELECT 1 FROM listing LIMIT 1");
}

std::optional<ListedName> ListedNames::find(ListedName::Of of, std::string_view id) const {
    std::optional<ListedName> found;
    database_.forEachRow(
        "SELECT name_of, id, name, kind, workspace_id FROM listed_name WHERE name_of = ? AND id = ? ORDER BY turn",
        [&](Row& row) { found = completed(listedNameIn(row), found); }, of, id);
    return found;
}

WriteCounts ListedNames::add(std::span<const ListedName> names, ImportId import) const {
    if (names.empty())
        return {};
    // Of a list that has an id twice, the last row counts.
    std::map<std::pair<ListedName::Of, std::string_view>, const ListedName*> byId;
    for (const ListedName& name : names)
        byId[{name.of, name.id}] = &name;

    const std::vector<Listing> listings = storedListings(database_);
    const auto own = std::ranges::find(listings, import, &Listing::import);
    Listing listing = own != listings.end() ? *own : Listing{.import = import};
    listing.turn = listings.empty() ? 1 : listings.front().turn + 1;
    std::int64_t nextNumber = database_.integer("SELECT max(number) + 1 FROM listed_name").value_or(0);
    WriteCounts counts;
    for (const ListedName* name : byId | std::views::values) {
        const std::optional<ListedName> known = find(name->of, name->id);
        if (!known)
            ++counts.names;
        else if (*known == completed(*name, known))
            ++counts.duplicates;
        else
            ++counts.updated;
        const std::int64_t number = putListedName(database_, *name, nextNumber, listing);
        listing.add(number);
        nextNumber = std::max(nextNumber, number + 1);
    }
    database_.run("INSERT OR REPLACE INTO listing VALUES (?, ?, ?)", import, listing.turn, listing.packed());
    if (counts.names + counts.updated > 0)
        outdateAllCapacities(database_);
    return counts;
}

void ListedNames::takeBack(ImportId import) const {
    if (database_.run("DELETE FROM listing WHERE import_id = ?", import) == 0)
        return;
    std::vector<std::pair<ListedName, qsizetype>> given;
    database_.forEachRow(
        "DELETE FROM listed_name WHERE import_id = ? RETURNING name_of, id, name, kind, workspace_id, number",
        [&](Row& row) {
            ListedName name = listedNameIn(row);
            given.emplace_back(std::move(name), row.integer());
        },
        import);
    const std::vector<Listing> listings = storedListings(database_);
    for (const auto& [name, number] : given) {
        const auto other = std::ranges::find_if(listings, [&](const Listing& each) { return each.has(number); });
        if (other != listings.end())
            putListedName(database_, name, number, *other);
    }
    std::vector<CapacityKey> named;
    database_.forEachRow(
        "SELECT DISTINCT capacity FROM capacity_naming WHERE import_id = ?",
        [&](Row& row) { named.push_back(row.as<CapacityKey>()); }, import);
    for (const CapacityKey capacity : named)
        NamingTable(database_, capacity).takeBack(import);
    nameCapacities();
    outdateAllCapacities(database_);
}

void ListedNames::nameCapacities() const {
    struct Naming {
        CapacityKey capacity{};
        ImportId import{};
        CapacityIdentity identity{};
    };
    std::vector<Naming> namings;
    database_.forEachRow(
        "SELECT c.key, l.import_id, l.name, l.kind, l.turn FROM listed_name l JOIN capacity c ON c.id = l.id"
        " WHERE l.name_of = ?",
        [&](Row& row) {
            Naming& naming = namings.emplace_back(row.as<CapacityKey>());
            naming.import = row.as<ImportId>();
            naming.identity.name = row.bytes();
            naming.identity.sku = row.bytes();
            // A list has no date. Its turn stands for one that is older than any data.
            naming.identity.namedAt = instantAt(row.integer());
            naming.identity.sizedAt = naming.identity.namedAt;
        },
        ListedName::Of::Capacity);
    for (const Naming& naming : namings)
        NamingTable(database_, naming.capacity).add(naming.identity, naming.import);
}

} // namespace headroom
