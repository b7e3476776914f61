#include "core/storage/event_batch.h"

#include "core/storage/operation_identity.h"

#include <unordered_map>

namespace headroom {
namespace {

/// Adds a name to `list` unless `places` knows it.
template <class Name, class Places>
std::uint32_t placeIn(std::vector<Name>& list, Places& places, Name& name) {
    const auto [entry, isNew] = places.try_emplace(std::move(name), static_cast<std::uint32_t>(list.size()));
    if (isNew)
        list.push_back(entry->first);
    return entry->second;
}

} // namespace

std::size_t ActivityHash::operator()(const Activity& activity) const {
    return qHashMulti(0, QByteArrayView(activity.item), QByteArrayView(activity.itemId),
                      QByteArrayView(activity.workspace));
}

OperationBatch::OperationBatch(std::vector<Operation> operations) {
    OperationHasher hasher;
    std::unordered_map<Activity, std::uint32_t, ActivityHash> activityPlaces;
    std::unordered_map<std::string, std::uint32_t> labelPlaces;
    entries.reserve(operations.size());
    for (Operation& operation : operations) {
        Entry& entry = entries.emplace_back();
        entry.source = operation.source;
        entry.hasEventId = !operation.eventId.empty();
        entry.anonymous = isAnonymous(operation);
        entry.digest = hasher.digestOf(operation); // Before the names are moved away.
        entry.activity = placeIn(activities, activityPlaces, operation.activity);
        entry.user = placeIn(labels, labelPlaces, operation.user);
        entry.status = placeIn(labels, labelPlaces, operation.status);
        if (!operation.activationId.empty())
            entry.activation = placeIn(labels, labelPlaces, operation.activationId);
        if (operation.onDemandCategory)
            entry.onDemandCategory = placeIn(labels, labelPlaces, *operation.onDemandCategory);
        entry.smoothing = operation.smoothing;
        entry.startedAt = operation.startedAt;
        entry.durationMs = operation.durationMs;
        entry.delayMs = operation.delayMs;
        entry.costCuMs = operation.costCuMs;
        entry.baseCu = operation.baseCu;
        entry.operationId = std::move(operation.operationId);
        starts = starts.joined(TimeRange::of(operation.smoothing.start));
    }
}

} // namespace headroom
