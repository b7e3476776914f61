#pragma once

#include "core/import/tables/source_table.h"

#include <QString>

namespace headroom {

/// A table's columns as one file has them.
struct Header {
    const SourceTable* table = &eventsTable();
    /// For each column: what it means, and its heading as it is written.
    std::vector<Field> fields{};
    std::vector<std::string> headings{};

    /// For messages: the file's own heading, or the table's name for a column that the file lacks.
    QString nameOf(Field field) const;
    bool readsLike(const Header& other) const { return table == other.table && fields == other.fields; }
};

/// The columns of a table that is known.
Header headerIn(const SourceTable& table, std::span<const std::string_view> headings);

/// Tells the table by its headings. Where they fit several, it is the one that a heading names, or else the one that
/// has the most of them. Nothing if they are not the header of any.
std::optional<Header> headerOf(std::span<const std::string_view> headings);

} // namespace headroom
