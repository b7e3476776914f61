#pragma once

#include "core/history/consumers.h"
#include "core/model/prices.h"
#include "core/results/table.h"

namespace headroom {

/// Its rows are the ranking's entries, then the rest if there is one. With `before`, it shows the change from that.
Table consumerTable(const Ranking& ranking, const std::optional<Ranking>& before, Dimension by, const Prices& prices);
/// Empty if the ranking explains all the load.
QString unexplainedNote(const Ranking& ranking);

} // namespace headroom
