#pragma once

#include "core/history/overview.h"
#include "core/results/table.h"

namespace headroom {

/// What is stored of each capacity.
Table capacityTable(std::vector<Capacity> capacities);
/// How each is doing now, and did in the range that the overviews are of.
Table overviewTable(std::vector<CapacityOverview> overviews, TimeRange range);
/// Which are throttled now, close to it, or not known; a sentence each.
QStringList stateOfAllSentences(std::span<const CapacityOverview> overviews);
/// Which were throttled in that range.
QString rangeOfAllSentence(std::span<const CapacityOverview> overviews);
/// What the home page leads with. `sinceLastVisit` is a sentence, or empty on the first visit.
Conclusion homeConclusion(std::span<const CapacityOverview> overviews, const QString& sinceLastVisit);

} // namespace headroom
