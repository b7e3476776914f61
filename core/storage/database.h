#pragma once

#include "core/model/capacity.h"
#include "core/model/units.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <cstring>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace headroom {

/// Bytes to bind as a blob, or as NULL when there are none. They must outlive the statement's run.
struct Blob {
    std::string_view bytes;

    template <class Value>
    static Blob of(const std::vector<Value>& values) {
        static_assert(std::is_trivially_copyable_v<Value>);
        return {{reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)}};
    }
};

/// The current row of a query, read from left to right in the model's types.
class Row {
public:
    explicit Row(SQLite::Statement& statement) : statement_(statement) {}

    bool nextIsNull() const { return statement_.isColumnNull(column_); }
    std::int64_t integer() { return next().getInt64(); }
    template <class Enum>
    Enum as() {
        return static_cast<Enum>(integer());
    }
    /// Unknown for NULL.
    double figure() {
        const SQLite::Column column = next();
        return column.isNull() ? kUnknown : column.getDouble();
    }
    /// Text or a blob, valid until the next row.
    std::string_view bytes() {
        const SQLite::Column column = next();
        const auto* data = static_cast<const char*>(column.getBlob());
        return {data, static_cast<std::size_t>(column.getBytes())};
    }
    Timepoint timepoint() { return timepointAt(next().getInt()); }
    Day day() { return Day(std::chrono::days(next().getInt())); }
    template <class Value>
    void appendBlobTo(std::vector<Value>& values) {
        const std::string_view blob = bytes();
        const std::size_t count = blob.size() / sizeof(Value);
        values.resize(values.size() + count);
        if (count > 0)
            std::memcpy(static_cast<void*>(&values[values.size() - count]), blob.data(), count * sizeof(Value));
    }

private:
    SQLite::Column next() { return statement_.getColumn(column_++); }

    SQLite::Statement& statement_;
    int column_ = 0;
};

/// Binds one of the model's types. SQLite itself turns an unknown figure into NULL.
template <class Value>
void bindValue(SQLite::Statement& statement, int index, const Value& value) {
    if constexpr (requires { value.has_value(); })
        value ? bindValue(statement, index, *value) : statement.bind(index);
    else if constexpr (std::is_same_v<Value, Blob>)
        value.bytes.empty() ? statement.bind(index)
                            : statement.bindNoCopy(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
    else if constexpr (std::is_same_v<Value, QString>)
        statement.bind(index, value.toStdString());
    else if constexpr (std::is_same_v<Value, std::string>)
        statement.bindNoCopy(index, value);
    else if constexpr (requires { value.time_since_epoch(); })
        bindValue(statement, index, value.time_since_epoch());
    else if constexpr (requires { value.count(); })
        bindValue(statement, index, value.count());
    else if constexpr (std::is_floating_point_v<Value>)
        statement.bind(index, value);
    else
        statement.bind(index, static_cast<std::int64_t>(value));
}

/// A connection that keeps its prepared statements. One thread may use it at a time.
class Database {
public:
    Database(const std::string& uri, int flags) : connection_(uri, flags) {}

    SQLite::Database& connection() { return connection_; }

    /// Lends the prepared statement of `sql` to `use`, and resets it afterwards. Calls may nest.
    template <class Use>
    void with(std::string_view sql, Use&& use) {
        auto cached = statements_.find(sql);
        if (cached == statements_.end())
            cached = statements_.emplace(sql, nullptr).first;
        auto statement = cached->second ? std::move(cached->second)
                                        : std::make_unique<SQLite::Statement>(connection_, cached->first);
        use(*statement);
        statement->reset();
        cached->second = std::move(statement);
    }

    template <class Visitor, class... Values>
    void forEachRow(std::string_view sql, Visitor&& visit, const Values&... values) {
        with(sql, [&](SQLite::Statement& statement) {
            [[maybe_unused]] int index = 0;
            (bindValue(statement, ++index, values), ...);
            while (statement.executeStep()) {
                Row row(statement);
                visit(row);
            }
        });
    }

    /// Returns the number of rows changed.
    template <class... Values>
    int run(std::string_view sql, const Values&... values) {
        forEachRow(
            sql, [](Row&) {}, values...);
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
    SQLite::Database connection_;
    std::map<std::string, std::unique_ptr<SQLite::Statement>, std::less<>> statements_;
};

} // namespace headroom
