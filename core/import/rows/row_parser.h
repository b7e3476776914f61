#pragma once

#include "core/import/record.h"
#include "core/import/rows/chunk.h"

#include <functional>

namespace headroom {

/// Parses each row of a chunk into named fields, and gives them to `visit` with the row's line. Rows that the parser or
/// `visit` rejects with BadRow are returned. Blank rows, totals and repeated headers are passed over.
std::vector<Problem> forEachRecord(const Chunk& chunk, const std::function<void(const Record&, std::int64_t)>& visit);

} // namespace headroom
