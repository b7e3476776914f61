#include "core/storage/operations/charge_table.h"

#include "core/storage/database.h"

namespace headroom {
namespace {

const std::string kWhereCharges = " WHERE key >= ? AND key < ? AND standing = ? AND on_demand_category = 0";
const std::string kWithActivations = "SELECT key, activation, charges FROM charge_block" + kWhereCharges;

/// Visits the wanted charges of a block, each with its place.
template <class Visit>
void forEachWanted(const WantedNames& wanted, TimeRange starts, std::int64_t key, std::string_view charges,
                   Visit visit) {
    const Hour hour = BlockKeys::shelfOf(key).hour;
    for (std::size_t place = 0; place < countOf<PackedCharge>(charges); ++place) {
        const auto packed = valueAt<PackedCharge>(charges, place);
        if (!wanted.has(nameOfKind(packed, wanted.kind)))
            continue;
        if (const Charge charge = packed.unpacked(hour); starts.contains(charge.smoothing.start))
            visit(charge, place);
    }
}

} // namespace

template <class Visit>
void ChargeTable::scan(std::string_view sql, TimeRange starts, Visit visit) const {
    database_.forEachRow(
        sql,
        [&](Row& row) {
            const Hour hour = BlockKeys::shelfOf(row.integer()).hour;
            const auto name = row.as<NameNumber>();
            const std::string_view charges = row.bytes();
            for (std::size_t place = 0; place < countOf<PackedCharge>(charges); ++place) {
                const Charge charge = valueAt<PackedCharge>(charges, place).unpacked(hour);
                if (starts.contains(charge.smoothing.start))
                    visit(charge, name);
            }
        },
        keys_.firstOf(starts), keys_.endOf(starts), Standing::Counted);
}

void ChargeTable::forEach(TimeRange starts, const Visitor& visit) const {
    scan(kWithActivations, starts, [&](const Charge& charge, NameNumber) { visit(charge); });
}

template <class Visit>
void ChargeTable::scanBlocksOf(const WantedNames& wanted, TimeRange starts, Visit visit) const {
    static const std::string sql = "SELECT key, base_cu, charges FROM charge_block" + kWhereCharges;
    const auto scanKeys = [&](std::int64_t firstKey, std::int64_t endKey) {
        const auto visitBlock = [&](Row& row) {
            const std::int64_t key = row.integer();
            const double baseCu = row.figure();
            visit(key, baseCu, row.bytes());
        };
        database_.forEachRow(sql, visitBlock, firstKey, endKey, Standing::Counted);
    };
    if (wanted.kind != NameKind::Item) {
        scanKeys(keys_.firstOf(starts), keys_.endOf(starts));
        return;
    }
    database_.forEachRow(
        "SELECT key, first_item, last_item FROM charge_block INDEXED BY block_items WHERE key >= ? AND key < ?",
        [&](Row& row) {
            const std::int64_t key = row.integer();
            const auto firstItem = row.as<NameNumber>();
            if (wanted.hasAnyIn(firstItem, row.as<NameNumber>()))
                scanKeys(key, key + 1);
        },
        keys_.firstOf(starts), keys_.endOf(starts));
}

void ChargeTable::forEachOf(const WantedNames& wanted, TimeRange starts, const Visitor& visit) const {
    scanBlocksOf(wanted, starts, [&](std::int64_t key, double, std::string_view charges) {
        forEachWanted(wanted, starts, key, charges, [&](const Charge& charge, std::size_t) { visit(charge); });
    });
}

void ChargeTable::forEachInFullOf(const WantedNames& wanted, TimeRange starts,
                                  const std::function<void(const FullCharge&, std::string_view)>& visit) const {
    std::vector<std::pair<FullCharge, std::size_t>> found;
    const auto visitWithDetails = [&](Row& row) {
        const std::string_view details = row.bytes();
        const std::string_view ids = row.bytes();
        for (auto& [charge, place] : found) {
            const auto detail = valueAt<PackedDetail>(details, place);
            detail.unpackInto(charge);
            visit(charge, ids.substr(detail.idOffset, detail.idBytes));
        }
    };
    scanBlocksOf(wanted, starts, [&](std::int64_t key, double baseCu, std::string_view charges) {
        found.clear();
        forEachWanted(wanted, starts, key, charges, [&](const Charge& charge, std::size_t place) {
            FullCharge full;
            static_cast<Charge&>(full) = charge;
            full.baseCu = baseCu;
            found.emplace_back(full, place);
        });
        if (!found.empty())
            database_.forEachRow("SELECT details, operation_ids FROM detail_block WHERE key = ?", visitWithDetails,
                                 key);
    });
}

void ChargeTable::forEachWithActivation(TimeRange starts,
                                        const std::function<void(const Charge&, NameNumber)>& visit) const {
    scan(kWithActivations, starts, std::cref(visit));
}

void ChargeTable::forEachOnDemand(TimeRange starts, const std::function<void(const Charge&, NameNumber)>& visit) const {
    scan("SELECT key, on_demand_category, charges FROM charge_block INDEXED BY on_demand_block"
         " WHERE key >= ? AND key < ? AND standing = ? AND on_demand_category != 0",
         starts, std::cref(visit));
}

TimeRange ChargeTable::onDemandStarts() const {
    TimeRange starts;
    for (const std::string end : {"min", "max"}) {
        const auto key =
            database_.integer("SELECT " + end +
                                  "(key) FROM charge_block INDEXED BY on_demand_block"
                                  " WHERE key >= ? AND key < ? AND standing = ? AND on_demand_category != 0",
                              keys_.firstOf(kPlausibleTime), keys_.endOf(kPlausibleTime), Standing::Counted);
        if (!key)
            break;
        forEachOnDemand(TimeRange::of(BlockKeys::shelfOf(*key).hour), [&](const Charge& charge, NameNumber) {
            starts = starts.joined(TimeRange::of(charge.smoothing.start));
        });
    }
    return starts;
}

void ChargeTable::forEachInFull(TimeRange starts, const FullVisitor& visit) const {
    database_.forEachRow(
        "SELECT key, base_cu, charges, details FROM charge_block CROSS JOIN detail_block USING (key)" + kWhereCharges,
        [&](Row& row) {
            const Hour hour = BlockKeys::shelfOf(row.integer()).hour;
            FullCharge charge;
            charge.baseCu = row.figure();
            const std::string_view charges = row.bytes();
            const std::string_view details = row.bytes();
            for (std::size_t place = 0; place < countOf<PackedCharge>(charges); ++place) {
                static_cast<Charge&>(charge) = valueAt<PackedCharge>(charges, place).unpacked(hour);
                valueAt<PackedDetail>(details, place).unpackInto(charge);
                if (starts.contains(charge.smoothing.start))
                    visit(charge);
            }
        },
        keys_.firstOf(starts), keys_.endOf(starts), Standing::Counted);
}

std::optional<Timepoint> ChargeTable::firstCostIn(TimeRange starts) const {
    std::optional<Timepoint> first;
    while (!first && !starts.empty()) {
        const auto key = database_.integer("SELECT min(key) FROM charge_block WHERE key >= ? AND key < ?",
                                           keys_.firstOf(starts), keys_.endOf(starts));
        if (!key)
            break;
        const TimeRange hour = TimeRange::of(BlockKeys::shelfOf(*key).hour);
        forEach(hour.within(starts), [&](const Charge& charge) {
            if (charge.costCuMs > 0)
                first = std::min(charge.smoothing.start, first.value_or(hour.end));
        });
        starts.start = hour.end;
    }
    return first;
}

} // namespace headroom
