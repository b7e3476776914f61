#include "core/storage/totals/total_writer.h"

#include "core/model/error.h"
#include "core/storage/totals/total_editor.h"

#include <ranges>

namespace headroom {
namespace {

TotalsShape shapeOf(TotalsShape parts) {
    if (parts.testFlag(TotalsPart::WorkspaceId))
        parts.setFlag(TotalsPart::Workspace, false);
    if (parts.testFlag(TotalsPart::ItemId))
        parts.setFlag(TotalsPart::Item, false).setFlag(TotalsPart::ItemKind, false);
    return parts;
}

/// Whether the table has all the columns that its source groups by. Rows with the same names are then exports of one
/// total. Otherwise they are namesakes, or were told apart by a column that is left out, and they add up.
bool hasOneRowForEach(TotalsShape shape) {
    const auto has = [&](TotalsPart part) { return shape.testFlag(part); };
    if (!has(TotalsPart::ItemId))
        return shape == TotalsShape{TotalsPart::WorkspaceId, TotalsPart::ItemKind};
    // Only the Chargeback table has workloads, and that groups by user too.
    return has(TotalsPart::Operation) && (has(TotalsPart::User) || !has(TotalsPart::Workload));
}

void renumber(PackedTotal& row, std::span<const NameNumber> numbers) {
    for (NameNumber* name : {&row.item, &row.user, &row.operation})
        *name = numbers[*name];
}

std::vector<PackedTotal> withoutRepeats(const std::vector<PackedTotal>& rows, TotalsShape shape,
                                        NameIdentities& identities, WriteCounts& counts) {
    using Names = std::tuple<NameNumber, NameNumber, NameNumber, std::uint16_t, std::uint16_t>;
    std::vector<std::pair<Names, const PackedTotal*>> sorted;
    sorted.reserve(rows.size());
    for (const PackedTotal& row : rows)
        sorted.emplace_back(Names(identities.ofItemInWorkspace(row.item), row.operation, identities.ofUser(row.user),
                                  row.minuteOfDay, row.isBillable),
                            &row);
    std::ranges::sort(sorted, [](const auto& a, const auto& b) {
        return a.first == b.first ? a.second->costCuMs > b.second->costCuMs : a.first < b.first;
    });
    std::vector<PackedTotal> kept;
    kept.reserve(rows.size());
    std::optional<Names> lastNames;
    for (const auto& [names, row] : sorted) {
        const bool hasSameNames = std::exchange(lastNames, names) == names;
        const bool hasSameCost = hasSameNames && kept.back().costCuMs == row->costCuMs;
        if (hasSameCost || (hasSameNames && hasOneRowForEach(shape))) {
            ++counts.duplicates;
            counts.smallerTotals += hasSameCost ? 0 : 1;
        } else {
            kept.push_back(*row);
        }
    }
    return kept;
}

} // namespace

NameNumber TotalWriter::Names::numberOf(NameKind kind, HashedName name) {
    QHash<HashedName, NameNumber>& known = places_[static_cast<std::size_t>(kind)];
    if (const auto place = known.constFind(name); place != known.constEnd())
        return *place;
    const auto place = static_cast<NameNumber>(texts_.size());
    texts_.emplace_back(kind, name.text);
    known.insert({.text = texts_.back().second, .hash = name.hash}, place);
    return place;
}

std::vector<NameNumber> TotalWriter::Names::numbersIn(NameWriter& stored) const {
    std::vector<NameNumber> numbers;
    numbers.reserve(texts_.size());
    for (const auto& [kind, text] : texts_)
        numbers.push_back(stored.numberOf(kind, HashedName::of(text)));
    return numbers;
}

void TotalWriter::add(TotalBatch batch) {
    const std::vector<NameNumber> places = batch.names.numbersIn(names_);
    for (TotalBatch::Run& run : batch.runs) {
        for (PackedTotal& row : run.rows)
            renumber(row, places);
        Table& table = tables_[run.table];
        table.parts |= run.parts;
        Period& period = table.periods[run.date];
        period.utcOffset = run.utcOffset;
        period.rows.append_range(run.rows);
    }
}

WriteCounts TotalWriter::write(Database& database, CapacityKey capacity, NameWriters& stored, ImportId import,
                               const std::stop_token& stop) {
    if (tables_.empty())
        return {};
    TotalEditor editor(database, stored.of(capacity));
    const std::vector<NameNumber> numbers = names_.numbersIn(stored.of(capacity));
    WriteCounts counts;
    for (Table& table : tables_ | std::views::values) {
        for (auto& [date, period] : table.periods) {
            throwIfStopped(stop);
            for (PackedTotal& row : period.rows)
                renumber(row, numbers);
            const TotalsShelf shelf{.capacity = capacity, .date = date, .shape = shapeOf(table.parts)};
            std::vector<PackedTotal> rows =
                withoutRepeats(std::exchange(period.rows, {}), shelf.shape, editor.identities(), counts);
            counts += editor.add(shelf, import, period.utcOffset, std::move(rows));
        }
    }
    editor.finish();
    return counts;
}

} // namespace headroom
