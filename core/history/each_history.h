#pragma once

#include "core/history/history.h"
#include "core/model/progress.h"

namespace headroom {

/// Gets a capacity's place in the list, and its history. Several calls run at once.
using HistoryVisitor = std::function<void(std::size_t place, const History&)>;

/// Visits each capacity once, in any order and on all cores. Other threads have connections of their own, and take only
/// capacities that are stored as `historyOf` sees them. This thread announces `doing`, and throws the first failure.
void forEachHistory(std::span<const Capacity> capacities, const HistorySource& historyOf, const HistoryVisitor& visit,
                    const WorkHooks& hooks, const QString& doing = {});

} // namespace headroom
