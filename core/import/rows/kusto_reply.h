#pragma once

#include "core/import/rows/json_cursor.h"

#include <map>

namespace headroom {

/// For each table of a progressive reply, how many of its first fragments a later one replaces.
using ReplacedFragments = std::map<int, int>;

/// Thrown at the end of a reply in which rows that were handed on were later replaced. Read it again with `fragments`.
struct RowsReplaced : std::exception {
    explicit RowsReplaced(ReplacedFragments replaced) : fragments(std::move(replaced)) {}

    ReplacedFragments fragments;
};

/// Whether a JSON document that starts with `head` is a reply of Kusto's REST API.
bool isKustoReply(std::string_view head);

/// Marks the rows of the primary result of a v1, v2 or progressive reply, and reports its errors as problems.
void splitKustoReply(ChunkCutter& text, const ReplacedFragments& replaced);

} // namespace headroom
