#pragma once

#include "core/import/tables/header.h"

#include <memory>
#include <optional>
#include <vector>

namespace headroom {

/// A rejected row, or something else that is wrong at a line.
struct Problem {
    std::int64_t line = 0;
    QString reason;
    /// Where the rest of the document is missing: why, in the source's own words if it gives any.
    std::optional<QString> cutOff{};
    bool isNotUtf8 = false;
};

/// How the rows of a chunk are written.
struct RowLayout {
    enum class Syntax : std::uint8_t { JsonObjects, JsonArrays, Delimited };

    Syntax syntax = Syntax::JsonObjects;
    /// For rows without names of their own.
    Header header{};
    char delimiter = ',';
    /// Whether the columns were told by their order.
    bool isHeaderless = false;
};

/// Whole rows of a document, which one thread can parse without looking at any other chunk.
struct Chunk {
    /// simdjson reads this far past the end of a row.
    static constexpr std::size_t kPaddingBytes = 64;

    struct Row {
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
        std::int64_t line = 0;
    };

    std::shared_ptr<char[]> text; // NOLINT(modernize-avoid-c-arrays): a vector would fill it with zeros first
    std::shared_ptr<const RowLayout> layout;
    std::vector<Row> rows;
    std::vector<Problem> problems;

    std::string_view textOf(const Row& row) const { return {text.get() + row.offset, row.size}; }
};

} // namespace headroom
