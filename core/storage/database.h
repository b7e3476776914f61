#pragma once

#include "core/model/capacity.h"
#include "core/model/units.h"
#include "core/storage/share_claim.h"

#include <SQLiteCpp/Database.h>
#include <sqlite3.h>

#include <cstring>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace headroom {

/// Bytes to bind as a blob, or as NULL when there are none. They must outlive the statement's run.
struct Blob {
    std::string_view bytes;

    template <std::ranges::contiguous_range Values>
    static Blob of(const Values& values) {
        static_assert(std::is_trivially_copyable_v<std::ranges::range_value_t<Values>>);
        const auto bytes = std::as_bytes(std::span(values));
        return {{reinterpret_cast<const char*>(bytes.data()), bytes.size()}};
    }
};

/// How many values a blob holds, and one of them. A blob may lie at any address, so they are copied out.
template <class Value>
std::size_t countOf(std::string_view blob) {
    return blob.size() / sizeof(Value);
}
template <class Value>
Value valueAt(std::string_view blob, std::size_t place) {
    if (place >= countOf<Value>(blob))
        throw SQLite::Exception("damaged", SQLITE_CORRUPT);
    Value value;
    std::memcpy(static_cast<void*>(&value), blob.data() + place * sizeof value, sizeof value);
    return value;
}

/// The current row of a query, read from left to right in the model's types.
class Row {
public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

    bool nextIsNull() const { return sqlite3_column_type(statement_, column_) == SQLITE_NULL; }
    bool nextIsBlob() const { return sqlite3_column_type(statement_, column_) == SQLITE_BLOB; }
    void skip() { ++column_; }
    std::int64_t integer() { return sqlite3_column_int64(statement_, column_++); }
    template <class Enum>
    Enum as() {
        return static_cast<Enum>(integer());
    }
    /// Unknown for NULL.
    double figure() {
        sqlite3_value* const value = sqlite3_column_value(statement_, column_++); // Sound without SQLite's mutex.
        const double number = sqlite3_value_double(value);
        return number == 0 && sqlite3_value_type(value) == SQLITE_NULL ? kUnknown : number;
    }
    /// Text or a blob, valid until the next row.
    std::string_view bytes() {
        const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column_));
        return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column_++))};
    }
    Timepoint timepoint() { return timepointAt(as<std::int32_t>()); }
    /// Two columns: its start and its end.
    TimeRange timeRange() { return {.start = timepoint(), .end = timepoint()}; }
    /// Nothing for NULL.
    std::optional<Instant> instant() {
        const double sinceEpochMs = figure();
        return isKnown(sinceEpochMs) ? std::optional(instantAt(std::llround(sinceEpochMs))) : std::nullopt;
    }
    Day day() { return Day(std::chrono::days(integer())); }
    template <class Value>
    void appendBlobTo(std::vector<Value>& values) {
        const std::string_view blob = bytes();
        const std::size_t count = countOf<Value>(blob);
        values.resize(values.size() + count);
        if (count > 0)
            std::memcpy(static_cast<void*>(&values[values.size() - count]), blob.data(), count * sizeof(Value));
    }

private:
    sqlite3_stmt* statement_;
    int column_ = 0;
};

/// A prepared statement that takes the model's types. SQLiteCpp's own counts references for each value that is read,
/// which doubles the time of a scan.
class Statement {
public:
    Statement(SQLite::Database& connection, const std::string& sql) : connection_(connection.getHandle()) {
        sqlite3_stmt* prepared = nullptr;
        check(sqlite3_prepare_v2(connection_, sql.c_str(), -1, &prepared, nullptr));
        handle_.reset(prepared);
    }

    /// SQLite itself turns an unknown figure into NULL. A std::string or a view of one must outlive the statement's
    /// run.
    template <class Value>
    void bind(int index, const Value& value) {
        sqlite3_stmt* const handle = handle_.get();
        if constexpr (requires { value.has_value(); })
            bindOrNull(index, value);
        else if constexpr (std::is_same_v<Value, Blob>)
            check(sqlite3_bind_blob64(handle, index, value.bytes.empty() ? nullptr : value.bytes.data(),
                                      value.bytes.size(), nullptr));
        else if constexpr (std::is_same_v<Value, QString>)
            check(sqlite3_bind_text(handle, index, value.toStdString().c_str(), -1,
                                    SQLITE_TRANSIENT)); // NOLINT(performance-no-int-to-ptr)
        else if constexpr (std::is_convertible_v<Value, std::string_view>)
            check(sqlite3_bind_text64(handle, index, value.data(), value.size(), nullptr, SQLITE_UTF8));
        else if constexpr (requires { value.time_since_epoch(); })
            bind(index, value.time_since_epoch());
        else if constexpr (requires { value.count(); })
            bind(index, value.count());
        else if constexpr (std::is_floating_point_v<Value>)
            check(sqlite3_bind_double(handle, index, value));
        else
            check(sqlite3_bind_int64(handle, index, static_cast<std::int64_t>(value)));
    }

    /// Runs it to its end, and leaves it ready to run again with the same values.
    template <class Visitor>
    void forEachRow(Visitor&& visit) {
        while (sqlite3_step(handle_.get()) == SQLITE_ROW) {
            Row row(handle_.get());
            visit(row);
        }
        check(sqlite3_reset(handle_.get()));
    }
    void run() {
        forEachRow([](Row&) {});
    }

private:
    template <class Value>
    void bindOrNull(int index, const std::optional<Value>& value) {
        if (value)
            bind(index, *value);
        else
            bind(index, Blob{});
    }

    void check(int result) const {
        if (result != SQLITE_OK)
            throw SQLite::Exception(connection_, result);
    }

    sqlite3* connection_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_{nullptr, sqlite3_finalize};
};

/// A connection that keeps its prepared statements. One thread may use it at a time.
class Database {
public:
    Database(const std::string& uri, int flags, std::unique_ptr<const ShareClaim> claim)
        : claim_(std::move(claim)), connection_(uri, flags) {}

    SQLite::Database& connection() { return connection_; }

    /// Lends the prepared statement of `sql` to `use`. Calls may nest.
    template <class Use>
    void with(std::string_view sql, Use&& use) {
        auto cached = statements_.find(sql);
        if (cached == statements_.end())
            cached = statements_.emplace(sql, nullptr).first;
        std::unique_ptr<Statement> statement = std::move(cached->second);
        if (!statement)
            statement = std::make_unique<Statement>(connection_, cached->first);
        use(*statement);
        cached->second = std::move(statement);
    }

    template <class Visitor, class... Values>
    void forEachRow(std::string_view sql, Visitor&& visit, const Values&... values) {
        with(sql, [&](Statement& statement) {
            [[maybe_unused]] int index = 0;
            (statement.bind(++index, values), ...);
            statement.forEachRow(visit);
        });
    }

    /// Returns the number of rows changed.
    template <class... Values>
    int run(std::string_view sql, const Values&... values) {
        forEachRow(sql, [](Row&) {}, values...);
        return connection_.getChanges();
    }

    /// The first column of the only row; nothing when there is no row or it is NULL.
    template <class... Values>
    std::optional<std::int64_t> integer(std::string_view sql, const Values&... values) {
        std::optional<std::int64_t> result;
        forEachRow(
            sql, [&](Row& row) { result = row.nextIsNull() ? std::nullopt : std::optional(row.integer()); }, values...);
        return result;
    }

private:
    /// Null for a local store.
    std::unique_ptr<const ShareClaim> claim_;
    SQLite::Database connection_;
    std::map<std::string, std::unique_ptr<Statement>, std::less<>> statements_;
};

} // namespace headroom
