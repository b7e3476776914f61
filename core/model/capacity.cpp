#include "core/model/capacity.h"

#include "core/model/error.h"

#include <QStringList>

#include <vector>

namespace headroom {

TimeRange Capacity::extent() const {
    if (span.empty() || totalsSpan.empty())
        return span.joined(totalsSpan);
    return {totalsSpan.start <= span.start - kTimepointsPerDay ? totalsSpan.start : span.start,
            totalsSpan.end >= span.end + kTimepointsPerDay ? totalsSpan.end : span.end};
}

Prices billedPricesOf(const Capacity& capacity, const Prices& defaults) {
    Prices prices = capacity.terms.prices.value_or(defaults);
    const SkuFamily family = familyOf(capacity.sku);
    if (family == SkuFamily::Trial)
        prices.perCuHour = 0;
    else if (!isBilledAsF(family) && !capacity.terms.prices)
        prices.perCuHour = kUnknown;
    return prices;
}

Prices listPricesOf(const Capacity& capacity, const Prices& defaults) {
    return isBilledAsF(familyOf(capacity.sku)) ? capacity.terms.prices.value_or(defaults) : defaults;
}

double latestCuOf(const Capacity& capacity) {
    if (capacity.windows > 0)
        return capacity.baseCu;
    const bool isF0 = capacity.sku.compare(fabricSkuName(0), Qt::CaseInsensitive) == 0;
    return isF0 ? 0 : capacityUnitsOf(capacity.sku).value_or(kUnknown);
}

TimeRange extentOf(std::span<const Capacity> capacities) {
    TimeRange all;
    for (const Capacity& capacity : capacities)
        all = all.joined(capacity.extent());
    return all;
}

std::optional<Capacity> findCapacity(std::span<const Capacity> capacities, const QString& nameOrId) {
    std::vector<Capacity> matches;
    for (const Capacity& capacity : capacities) {
        if (capacity.id.compare(nameOrId, Qt::CaseInsensitive) == 0)
            return capacity;
        if (nameOrId.isEmpty() || capacity.name.compare(nameOrId, Qt::CaseInsensitive) == 0)
            matches.push_back(capacity);
    }
    if (matches.size() <= 1)
        return matches.empty() ? std::nullopt : std::optional(matches.front());
    QStringList choices;
    for (const Capacity& match : matches)
        choices << QString("%1 (%2)").arg(match.name, match.id);
    throw Error(Text::tr("Several capacities fit. Choose one by its name or id: %1.").arg(choices.join(", ")));
}

} // namespace headroom
