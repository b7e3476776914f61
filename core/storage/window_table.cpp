#include "core/storage/window_table.h"

#include "core/storage/database.h"

namespace headroom {
namespace {

constexpr std::size_t kRowsPerInsert = 32;
constexpr int kColumnCount = 4 + kFigureCount;

/// Returns the breakdown's bytes, valid until the next row.
std::string_view readRow(Row& row, Window& window, ImportId& import) {
    window.start = timepointAt(static_cast<std::int32_t>(row.integer() & UINT32_MAX));
    import = row.as<ImportId>();
    window.source = row.as<Source>();
    const std::string_view breakdown = row.bytes();
    for (double* figure : figuresOf(window))
        *figure = row.figure();
    return breakdown;
}

/// `before` is the record whose values this row of the statement still holds, if any.
void bindRow(Statement& insert, int row, std::int64_t key, const WindowRecord& record, const WindowRecord* before) {
    int index = row * kColumnCount;
    const auto bindIfChanged = [&](auto value, auto held) {
        ++index;
        if (before == nullptr || value != held)
            insert.bind(index, value);
    };
    const WindowRecord& last = before != nullptr ? *before : record;
    insert.bind(++index, key);
    bindIfChanged(record.import, last.import);
    bindIfChanged(record.window.source, last.window.source);
    insert.bind(++index, Blob{record.breakdown.bytes()});
    const auto figures = figuresOf(record.window);
    const auto heldFigures = figuresOf(last.window);
    for (std::size_t i = 0; i < figures.size(); ++i)
        bindIfChanged(*figures[i], *heldFigures[i]);
}

std::string insertSql(const std::string& table, std::size_t rows) {
    std::string values = "(?";
    for (int column = 1; column < kColumnCount; ++column)
        values += ",?";
    std::string sql = "INSERT OR REPLACE INTO " + table + " VALUES " + values + ')';
    for (std::size_t row = 1; row < rows; ++row)
        sql += ',' + values + ')';
    return sql;
}

} // namespace

WindowTable::WindowTable(Database& database, CapacityKey capacity, Kind kind)
    : database_(database), capacity_(capacity), table_(kind == Kind::Windows ? "window_row" : "window_report") {}

std::int64_t WindowTable::keyOf(Timepoint timepoint) const {
    return (static_cast<std::int64_t>(capacity_) << 32) + std::max(0, indexOf(timepoint));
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

void WindowTable::forEachWindow(TimeRange range, const std::function<void(const Window&)>& visit) const {
    select("key", range, visit);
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
    for (const std::size_t rows : {kRowsPerInsert, std::size_t{1}}) {
        if (records.size() < rows)
            continue;
        database_.with(insertSql(table_, rows), [&](Statement& insert) {
            // A binding stays until it is changed, and half of the figures are the same in nearly every window.
            const WindowRecord* const* bound = nullptr;
            for (; records.size() >= rows; bound = records.data(), records = records.subspan(rows)) {
                for (std::size_t row = 0; row < rows; ++row)
                    bindRow(insert, static_cast<int>(row), keyOf(records[row]->window.start), *records[row],
                            bound != nullptr ? bound[row] : nullptr);
                insert.run();
            }
        });
    }
}

int WindowTable::remove(TimeRange range) const {
    return database_.run("DELETE FROM " + table_ + " WHERE key >= ? AND key < ?", keyOf(range.start), keyOf(range.end));
}

} // namespace headroom
