#pragma once

#include "core/history/search.h"
#include "core/results/table.h"

namespace headroom {

/// Each row's first column leads to what was found.
Table searchTable(std::vector<SearchHit> hits);

} // namespace headroom
