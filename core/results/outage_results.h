#pragma once

#include "core/planning/outage.h"
#include "core/results/table.h"

namespace headroom {

/// A few words, such as "Interactive delay" or "No data for 497 d".
QString stateName(const CapacityState& state, const Capacity& capacity);
/// The same in a table, with the stage's colour where the stage is current.
Value stateValue(const CapacityState& state, const Capacity& capacity);

/// What is happening, and since when. `state` ends throttled.
QString outageSentence(const CapacityState& state, const Capacity& capacity, const QTimeZone& zone);
QString expectedEndSentence(const Outage& outage, const QTimeZone& zone);
/// The cause, the expected end, and each way out with its cost: a line each.
QStringList outageDetails(const Outage& outage, const Prices& prices, const QTimeZone& zone);

/// Until they are worked out, outages have only their capacity and state; `workedOut` counts those that are.
Table outageTable(std::vector<Outage> outages, std::size_t workedOut, const QTimeZone& zone);

struct StatusTerms {
    Instant now;
    AlertRules rules{};
    Prices defaultPrices{};
    QTimeZone zone = QTimeZone::utc();
    bool withUsers = false;
};

/// Plain lines for a chat on how capacities are doing now. Of several, only those that need the admin get their own.
QString statusText(std::span<const Capacity> capacities, const HistorySource& historyOf, const StatusTerms& terms,
                   const std::stop_token& stop = {});

} // namespace headroom
