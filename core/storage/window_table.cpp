#include "core/storage/window_table.h"

#include "core/storage/bulk_insert.h"

namespace headroom {
namespace {

Timepoint startOfKey(std::int64_t key) {
    return timepointAt(static_cast<std::int32_t>(key & UINT32_MAX));
}

/// Returns the breakdown's bytes, valid until the next row.
std::string_view readRow(Row& row, Window& window, ImportId& import) {
    window.start = startOfKey(row.integer());
    import = row.as<ImportId>();
    window.source = row.as<Source>();
    const std::string_view breakdown = row.bytes();
    for (double* figure : figuresOf(window))
        *figure = row.figure();
    return breakdown;
}

} // namespace

WindowTable::WindowTable(Database& database, CapacityKey capacity, Kind kind)
    : database_(database), capacity_(capacity), table_(kind == Kind::Windows ? "window_row" : "window_report") {}

std::int64_t WindowTable::keyOf(Timepoint timepoint) const {
    constexpr int kCapacityShift = 32;
    return (static_cast<std::int64_t>(capacity_) << kCapacityShift) + std::max(0, indexOf(timepoint));
}

std::vector<WindowRecord> WindowTable::records(TimeRange range) const {
    std::vector<WindowRecord> records;
    database_.forEachRow(
        "SELECT * FROM " + table_ + " WHERE key >= ? AND key < ? ORDER BY key, rowid",
        [&](Row& row) {
            WindowRecord& record = records.emplace_back();
            record.breakdown = Breakdown(readRow(row, record.window, record.import));
        },
        keyOf(range.start), keyOf(range.end));
    return records;
}

void WindowTable::select(const std::string& order, TimeRange range,
                         const std::function<void(const Window&)>& visit) const {
    Window window;
    ImportId import{};
    database_.forEachRow(
        "SELECT * FROM " + table_ + " WHERE key >= ? AND key < ? ORDER BY " + order,
        [&](Row& row) {
            readRow(row, window, import);
            visit(window);
        },
        keyOf(range.start), keyOf(range.end));
}

void WindowTable::forEachWindow(TimeRange range, const std::function<void(const Window&)>& visit,
                                Figures figures) const {
    if (figures == Figures::All) {
        select("key", range, visit);
        return;
    }
    Window window;
    database_.forEachRow(
        "SELECT key, rank, base_cu, used_cu_ms, delay_pct, interactive_rejection_pct, background_rejection_pct,"
        " add_cu_ms, burndown_cu_ms, debt_cu_ms, billed_cu_ms FROM " +
            table_ + " WHERE key >= ? AND key < ? ORDER BY key",
        [&](Row& row) {
            window.start = startOfKey(row.integer());
            window.source = row.as<Source>();
            window.baseCu = row.figure();
            window.usedCuMs = row.figure();
            window.linePct = {row.figure(), row.figure(), row.figure()};
            for (double* figure : {&window.addCuMs, &window.burndownCuMs, &window.debtCuMs, &window.billedCuMs})
                *figure = row.figure();
            visit(window);
        },
        keyOf(range.start), keyOf(range.end));
}

std::optional<Window> WindowTable::firstIn(TimeRange range) const {
    std::optional<Window> found;
    select("key LIMIT 1", range, [&](const Window& window) { found = window; });
    return found;
}

std::optional<Window> WindowTable::lastIn(TimeRange range) const {
    std::optional<Window> found;
    select("key DESC LIMIT 1", range, [&](const Window& window) { found = window; });
    return found;
}

void WindowTable::write(std::span<const WindowRecord* const> records) const {
    insertRows(database_, "INSERT OR REPLACE INTO " + table_, records, [this](const WindowRecord* record) {
        const auto row = [&](const auto*... figure) {
            return std::tuple(keyOf(record->window.start), record->import, record->window.source,
                              Blob{record->breakdown.bytes()}, *figure...);
        };
        return std::apply(row, figuresOf(record->window));
    });
}

int WindowTable::remove(TimeRange range) const {
    return database_.run("DELETE FROM " + table_ + " WHERE key >= ? AND key < ?", keyOf(range.start), keyOf(range.end));
}

} // namespace headroom
