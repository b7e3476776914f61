#include "core/storage/totals/total_editor.h"

#include "core/model/error.h"
#include "core/storage/database.h"
#include "core/storage/totals/total_table.h"
#include "core/storage/unpacking_sql.h"

#include <ranges>

namespace headroom {

TotalEditor::TotalEditor(Database& database, NameWriter& names)
    : database_(database), names_(names), identities_(names_) {}

WriteCounts TotalEditor::add(const TotalsShelf& shelf, ImportId import, std::chrono::minutes utcOffset,
                             std::vector<PackedTotal> rows) {
    WriteCounts counts;
    change(shelf, [&](TotalVersions& versions) { counts = versions.add(import, utcOffset, std::move(rows)); });
    return counts;
}

void TotalEditor::remove(Database& database, CapacityKey capacity, TimeRange range) {
    std::vector<TotalsPeriod> periods = TotalTable(database, capacity).periods(range);
    std::erase_if(periods, [&](const TotalsPeriod& period) { return period.range.within(range) != period.range; });
    if (periods.empty())
        return;
    NameWriter names(database, capacity);
    TotalEditor editor(database, names);
    for (const TotalsPeriod& period : periods)
        editor.change(period.shelf, &TotalVersions::clear);
    editor.finish();
}

std::vector<CapacityKey> TotalEditor::takeBack(Database& database, ImportId import) {
    std::map<CapacityKey, std::vector<TotalsShelf>> shelves;
    database.forEachRow(
        "SELECT key FROM total_version WHERE import_id = ?",
        [&](Row& row) {
            const TotalsShelf shelf = TotalsShelf::ofKey(row.integer());
            shelves[shelf.capacity].push_back(shelf);
        },
        import);
    for (const auto& [capacity, ofCapacity] : shelves) {
        NameWriter names(database, capacity);
        TotalEditor editor(database, names);
        for (const TotalsShelf& shelf : ofCapacity)
            editor.change(shelf, [&](TotalVersions& versions) { versions.takeOut(import); });
        editor.finish();
    }
    return shelves | std::views::keys | std::ranges::to<std::vector>();
}

void TotalEditor::change(const TotalsShelf& shelf, const std::function<void(TotalVersions&)>& edit) {
    TotalVersions versions(takeOut(shelf), identities_);
    countUses(versions, -1);
    edit(versions);
    countUses(versions, 1);
    put(shelf, versions);
    markLeadingShape(shelf);
}

void TotalEditor::countUses(const TotalVersions& versions, int change) {
    for (const TotalVersions::Version& version : versions.all()) {
        for (const PackedTotal& row : version.rows) {
            for (const NameKind kind : kConsumerNameKinds)
                names_.countUse(kind, row.nameOf(kind), change, true);
        }
    }
}

std::vector<TotalVersions::Version> TotalEditor::takeOut(const TotalsShelf& shelf) {
    std::map<ImportId, TotalVersions::Version> byFirstImport;
    database_.forEachRow(
        "DELETE FROM total_version WHERE key = ? RETURNING rows_of_import, import_id, utc_offset_min",
        [&](Row& row) {
            TotalVersions::Version& version = byFirstImport[row.as<ImportId>()];
            const auto import = row.as<ImportId>();
            version.imports.emplace(import, row.integer());
        },
        shelf.firstKey());
    database_.forEachRow(
        "DELETE FROM total_block WHERE key >= ? AND key < ? RETURNING import_id, totals",
        [&](Row& row) {
            TotalVersions::Version& version = byFirstImport[row.as<ImportId>()];
            row.appendBlobTo(version.rows);
        },
        shelf.firstKey(), shelf.endKey());
    database_.run("DELETE FROM total_shelf WHERE key = ?", shelf.firstKey());
    return byFirstImport | std::views::values | std::views::as_rvalue | std::ranges::to<std::vector>();
}

void TotalEditor::put(const TotalsShelf& shelf, const TotalVersions& versions) {
    std::int64_t key = shelf.firstKey();
    const auto putBlocks = [&](ImportId import, const std::vector<PackedTotal>& rows, bool counted) {
        for (const auto block : std::span(rows) | std::views::chunk(kRowsPerBlock)) {
            if (key == shelf.endKey())
                throw Error(Text::tr("One day would have more than 16 million totals, with those of earlier imports."));
            database_.run("INSERT INTO total_block VALUES (?, ?, ?, ?)", key, counted, import, Blob::of(block));
            ++key;
        }
    };
    double cuMs = 0;
    double billableCuMs = 0;
    std::map<ImportId, std::chrono::minutes> offsets;
    const std::vector<TotalVersions::Choice> choices = versions.choose();
    for (const auto& [version, choice] : std::views::zip(versions.all(), choices)) {
        const ImportId first = version.imports.begin()->first;
        for (const auto& [import, offset] : version.imports)
            database_.run("INSERT INTO total_version VALUES (?, ?, ?, ?)", shelf.firstKey(), import, first, offset);
        offsets.insert_range(version.imports);
        putBlocks(first, choice.counted, true);
        putBlocks(first, choice.superseded, false);
        for (const PackedTotal& row : choice.counted) {
            cuMs += row.costCuMs;
            billableCuMs += row.billableCuMs();
        }
    }
    if (offsets.empty())
        return;
    // The latest offset counts, since importing again is how a wrong one is put right.
    const TimeRange range = rangeOfTotals(shelf.date, shelf.isFortnight(), offsets.rbegin()->second);
    database_.run("INSERT INTO total_shelf VALUES (?, ?, ?, ?, ?, FALSE)", shelf.firstKey(), range.start, range.end,
                  cuMs, billableCuMs);
}

void TotalEditor::markLeadingShape(const TotalsShelf& shelf) {
    std::vector<TotalsPeriod> shapes = TotalTable(database_, shelf.capacity).periods(TimeRange::of(shelf.date));
    std::erase_if(shapes, [&](const TotalsPeriod& other) {
        return other.shelf.date != shelf.date || other.shelf.isFortnight() != shelf.isFortnight();
    });
    const TotalsPeriod* const leading = leadingAmong(shapes);
    for (const TotalsPeriod& period : shapes)
        database_.run("UPDATE total_shelf SET leads = ? WHERE key = ?", &period == leading, period.shelf.firstKey());
}

} // namespace headroom
