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
