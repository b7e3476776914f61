#pragma once

#include "core/storage/database.h"

#include <array>
#include <functional>
#include <span>
#include <tuple>
#include <utility>

namespace headroom {

/// Runs `insert`, a statement up to its VALUES, with a row for each item, and returns the number of rows changed.
/// `valuesOf` gives an item's row as a tuple. `onLeftOut` gets the items of each statement that ignored some of them.
///
/// Many rows share a statement, so that SQLite keeps its place in the table. A binding stays until it is changed, and
/// half of the numbers are the same in nearly every row, so those are not bound again.
template <class Item, class ValuesOf>
std::int64_t insertRows(Database& database, const std::string& insert, std::span<const Item> items, ValuesOf valuesOf,
                        const std::type_identity_t<std::function<void(std::span<const Item>)>>& onLeftOut = {}) {
    using Values = std::invoke_result_t<ValuesOf, const Item&>;
    constexpr std::size_t kColumns = std::tuple_size_v<Values>;
    constexpr std::size_t kRowsPerStatement = 32;

    const auto bindRow = [&]<std::size_t... Column>(Statement & statement, std::size_t row, const Values& values,
                                                    const std::optional<Values>& held, std::index_sequence<Column...>) {
        const auto bind = [&](std::size_t column, const auto& value, const auto* bound) {
            if constexpr (std::is_scalar_v<std::decay_t<decltype(value)>>) {
                if (bound != nullptr && *bound == value)
                    return;
            }
            statement.bind(static_cast<int>(row * kColumns + column + 1), value);
        };
        (bind(Column, std::get<Column>(values), held ? &std::get<Column>(*held) : nullptr), ...);
    };

    std::int64_t changed = 0;
    for (const std::size_t rows : {kRowsPerStatement, std::size_t{1}}) {
        if (items.size() < rows)
            continue;
        const QByteArray marks = "(?" + QByteArray(",?").repeated(kColumns - 1) + ')';
        const QByteArray allMarks = marks + (',' + marks).repeated(static_cast<qsizetype>(rows) - 1);
        database.with(insert + " VALUES " + allMarks.toStdString(), [&](Statement& statement) {
            std::array<std::optional<Values>, kRowsPerStatement> held;
            for (; items.size() >= rows; items = items.subspan(rows)) {
                for (std::size_t row = 0; row < rows; ++row) {
                    const Values values = valuesOf(items[row]);
                    bindRow(statement, row, values, held[row], std::make_index_sequence<kColumns>());
                    held[row].emplace(values);
                }
                statement.run();
                const int inserted = database.connection().getChanges();
                changed += inserted;
                if (onLeftOut && std::cmp_less(inserted, rows))
                    onLeftOut(items.first(rows));
            }
        });
    }
    return changed;
}

} // namespace headroom
