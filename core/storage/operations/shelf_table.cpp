#include "core/storage/operations/shelf_table.h"

#include "core/model/error.h"
#include "core/storage/database.h"
#include "core/storage/unpacking_sql.h"

namespace headroom {
namespace {

/// A block is closed beyond this, so that PackedDetail can point at the next id.
constexpr std::size_t kMostIdBytesInBlock = 32'000;

/// The columns of `charge_block`.
struct BlockTraits {
    Standing standing = Standing::Counted;
    ImportId import{};
    bool hasEventId = false;
    NameNumber activation = kNoName;
    NameNumber onDemandCategory = kNoName;
    std::optional<double> baseCu;
    /// For the Metrics app's operations only.
    std::optional<Day> dayBegun;

    static BlockTraits of(const OperationRow& row) {
        BlockTraits traits{.standing = row.standing,
                           .import = row.import,
                           .hasEventId = row.hasEventId,
                           .activation = row.activation,
                           .onDemandCategory = row.onDemandCategory,
                           .baseCu = {},
                           .dayBegun = {}};
        if (isKnown(row.baseCu))
            traits.baseCu = row.baseCu;
        if (row.source == Source::MetricsApp)
            traits.dayBegun = dayOf(timepointOf(row.secondBegun()));
        return traits;
    }
    auto operator<=>(const BlockTraits&) const = default;
};

/// A row that is stored as the place on its shelf of the row that it copies.
struct PackedCopy {
    std::uint32_t original = 0;
    ImportId import{};
};

/// Rows that go into blocks of the same traits.
struct AlikeRows {
    std::vector<const OperationRow*> rows;
    /// Their originals are places in `rows`.
    std::vector<PackedCopy> copies;

    /// Those of one item keep their order.
    void sortByItem() {
        std::vector<std::pair<NameNumber, std::uint32_t>> order;
        order.reserve(rows.size());
        for (const OperationRow* row : rows)
            order.emplace_back(row->item, order.size());
        std::ranges::stable_sort(order, {}, &std::pair<NameNumber, std::uint32_t>::first);
        std::vector<const OperationRow*> sorted;
        sorted.reserve(rows.size());
        std::vector<std::uint32_t> newPlaces(rows.size());
        for (const auto& [item, place] : order) {
            newPlaces[place] = static_cast<std::uint32_t>(sorted.size());
            sorted.push_back(rows[place]);
        }
        rows = std::move(sorted);
        for (PackedCopy& copy : copies)
            copy.original = newPlaces[copy.original];
    }
};

std::map<BlockTraits, AlikeRows> sortedByTraits(std::span<const OperationRow* const> rows) {
    std::map<BlockTraits, AlikeRows> groups;
    auto group = groups.end();
    for (const OperationRow* row : rows) {
        if (group != groups.end() && row->standing == Standing::Superseded &&
            row->isCopyOf(*group->second.rows.back())) {
            const auto original = static_cast<std::uint32_t>(group->second.rows.size() - 1);
            group->second.copies.push_back({.original = original, .import = row->import});
            continue;
        }
        const BlockTraits traits = BlockTraits::of(*row);
        if (group == groups.end() || group->first != traits)
            group = groups.try_emplace(traits).first;
        group->second.rows.push_back(row);
    }
    for (auto& [traits, alike] : groups)
        alike.sortByItem();
    return groups;
}

class Block {
public:
    /// Takes as many rows as fit off the front.
    void fill(std::span<const OperationRow* const>& rows, Hour hour) {
        charges_.clear();
        details_.clear();
        ids_.clear();
        while (!rows.empty() && charges_.size() < kRowsPerBlock && ids_.size() < kMostIdBytesInBlock) {
            add(*rows.front(), hour);
            rows = rows.subspan(1);
        }
    }

    void insert(Database& database, std::int64_t key, const BlockTraits& traits) const {
        database.run("INSERT OR REPLACE INTO charge_block VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", key,
                     traits.standing, traits.import, traits.hasEventId, traits.activation, traits.onDemandCategory,
                     traits.baseCu, traits.dayBegun, charges_.front().item, charges_.back().item, Blob::of(charges_));
        database.run("INSERT OR REPLACE INTO detail_block VALUES (?, ?, ?)", key, Blob::of(details_), Blob{ids_});
    }

private:
    void add(const OperationRow& row, Hour hour) {
        charges_.push_back({.costCuMs = row.costCuMs,
                            .item = row.item,
                            .user = row.user,
                            .operation = row.operation,
                            .smoothingTimepoints = static_cast<std::uint16_t>(row.smoothing.length().count()),
                            .timepointOfHour = static_cast<std::uint8_t>((row.smoothing.start - hour).count()),
                            .kind = row.kind});
        details_.push_back({.digest = row.digest,
                            .startedMs = epochMs(row.startedAt.value_or(Instant())),
                            .durationMs = row.durationMs,
                            .delayMs = row.delayMs,
                            .status = row.status,
                            .idOffset = static_cast<std::uint16_t>(ids_.size()),
                            .idBytes = static_cast<std::uint16_t>(row.operationId.size())});
        ids_ += row.operationId;
    }

    std::vector<PackedCharge> charges_;
    std::vector<PackedDetail> details_;
    std::string ids_;
};

void unpackBlock(Row& block, Shelf shelf, std::vector<OperationRow>& rows) {
    OperationRow shared;
    shared.source = shelf.source;
    shared.standing = block.as<Standing>();
    shared.import = block.as<ImportId>();
    shared.hasEventId = block.integer() != 0;
    shared.activation = block.as<NameNumber>();
    shared.onDemandCategory = block.as<NameNumber>();
    shared.baseCu = block.figure();
    const std::string_view charges = block.bytes();
    const std::string_view details = block.bytes();
    const std::string_view ids = block.bytes();
    for (std::size_t place = 0; place < countOf<PackedCharge>(charges); ++place) {
        OperationRow& row = rows.emplace_back(shared);
        static_cast<Charge&>(row) = valueAt<PackedCharge>(charges, place).unpacked(shelf.hour);
        const auto detail = valueAt<PackedDetail>(details, place);
        detail.unpackInto(row);
        row.digest = detail.digest;
        row.operationId = ids.substr(detail.idOffset, detail.idBytes);
    }
}

} // namespace

std::vector<OperationRow> ShelfTable::load(Shelf shelf) const {
    const std::int64_t firstKey = keys_.firstOf(shelf);
    std::vector<OperationRow> rows;
    database_.forEachRow(
        "SELECT standing, import_id, has_event_id, activation, on_demand_category, base_cu, charges, details,"
        " operation_ids FROM charge_block CROSS JOIN detail_block USING (key) WHERE key >= ? AND key < ? ORDER BY key",
        [&](Row& block) { unpackBlock(block, shelf, rows); }, firstKey, firstKey + BlockKeys::kBlocksPerShelf);
    std::vector<PackedCopy> copies;
    database_.forEachRow(
        "SELECT copies FROM copy_block WHERE key = ?", [&](Row& row) { row.appendBlobTo(copies); }, firstKey);
    for (const PackedCopy& copy : copies) {
        OperationRow& row = rows.emplace_back(rows.at(copy.original));
        row.import = copy.import;
        row.standing = Standing::Superseded;
    }
    return rows;
}

void ShelfTable::save(Shelf shelf, std::span<const OperationRow* const> rows) const {
    const std::int64_t firstKey = keys_.firstOf(shelf);
    const std::int64_t endKey = firstKey + BlockKeys::kBlocksPerShelf;
    remove(firstKey, endKey);
    std::int64_t key = firstKey;
    std::uint32_t rowsBefore = 0;
    std::vector<PackedCopy> copies;
    Block block;
    for (const auto& [traits, alike] : sortedByTraits(rows)) {
        for (const PackedCopy& copy : alike.copies)
            copies.push_back({.original = rowsBefore + copy.original, .import = copy.import});
        rowsBefore += static_cast<std::uint32_t>(alike.rows.size());
        for (std::span<const OperationRow* const> rest = alike.rows; !rest.empty(); ++key) {
            if (key == endKey)
                throw Error(Text::tr("One hour has more operations than the store can hold."));
            block.fill(rest, shelf.hour);
            block.insert(database_, key, traits);
        }
    }
    if (!copies.empty())
        database_.run("INSERT INTO copy_block VALUES (?, ?)", firstKey, Blob::of(copies));
}

void ShelfTable::remove(std::int64_t firstKey, std::int64_t endKey) const {
    for (const std::string table : {"charge_block", "detail_block", "copy_block"})
        database_.run("DELETE FROM " + table + " WHERE key >= ? AND key < ?", firstKey, endKey);
}

void ShelfTable::clear() const {
    remove(keys_.firstOf(kPlausibleTime), keys_.endOf(kPlausibleTime));
    const std::int64_t firstNameKey = nameKeyOf(keys_.capacity, kNameKinds.front(), kNoName);
    const std::int64_t lastNameKey = nameKeyOf(keys_.capacity, kNameKinds.back(), UINT32_MAX);
    for (const std::string table : {"name", "name_use"})
        database_.run("DELETE FROM " + table + " WHERE key BETWEEN ? AND ?", firstNameKey, lastNameKey);
}

std::optional<Shelf> ShelfTable::firstShelfFrom(std::int64_t firstKey, TimeRange starts) const {
    const auto key = database_.integer("SELECT min(key) FROM charge_block WHERE key >= ? AND key < ?", firstKey,
                                       keys_.endOf(starts));
    return key ? std::optional(BlockKeys::shelfOf(*key)) : std::nullopt;
}

std::vector<Shelf> ShelfTable::shelvesIn(TimeRange starts) const {
    std::vector<Shelf> shelves;
    std::int64_t from = keys_.firstOf(starts);
    while (const auto shelf = firstShelfFrom(from, starts)) {
        shelves.push_back(*shelf);
        from = keys_.firstOf(*shelf) + BlockKeys::kBlocksPerShelf;
    }
    return shelves;
}

std::set<Shelf> ShelfTable::appShelvesBegunOn(Day day) const {
    std::set<Shelf> shelves;
    database_.forEachRow(
        "SELECT key FROM charge_block INDEXED BY app_block_begun WHERE day_begun = ? AND key >= ? AND key < ?",
        [&](Row& row) { shelves.insert(BlockKeys::shelfOf(row.integer())); }, day, keys_.firstOf(kPlausibleTime),
        keys_.endOf(kPlausibleTime));
    return shelves;
}

std::set<Day> ShelfTable::daysBegunOfAppRowsIn(TimeRange starts) const {
    std::set<Day> days;
    database_.forEachRow(
        "SELECT day_begun FROM charge_block INDEXED BY app_block WHERE day_begun NOT NULL AND key >= ? AND key < ?",
        [&](Row& row) { days.insert(row.day()); }, keys_.firstOf(starts), keys_.endOf(starts));
    return days;
}

std::vector<Timepoint> ShelfTable::eventStarts(TimeRange starts, bool onDemand) const {
    std::set<Timepoint> found;
    database_.forEachRow(
        "SELECT key, charges FROM charge_block WHERE key >= ? AND key < ? AND day_begun IS NULL AND standing = ?"
        " AND (on_demand_category != 0) = ?",
        [&](Row& row) {
            const Hour hour = BlockKeys::shelfOf(row.integer()).hour;
            const std::string_view charges = row.bytes();
            for (std::size_t place = 0; place < countOf<PackedCharge>(charges); ++place)
                found.insert(found.end(), valueAt<PackedCharge>(charges, place).unpacked(hour).smoothing.start);
        },
        keys_.firstOf(starts), keys_.endOf(starts), Standing::Counted, onDemand);
    return {found.begin(), found.end()};
}

} // namespace headroom
