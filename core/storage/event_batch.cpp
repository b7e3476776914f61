#include "core/storage/event_batch.h"

#include "core/model/text.h"

#include <QCryptographicHash>
#include <QtEndian>

#include <unordered_map>

namespace headroom {
namespace {

/// Adds a name to `list` unless `places` knows it.
template <class Name, class Places>
std::uint32_t placeIn(std::vector<Name>& list, Places& places, Name name) {
    const auto [entry, isNew] = places.try_emplace(std::move(name), static_cast<std::uint32_t>(list.size()));
    if (isNew)
        list.push_back(entry->first);
    return entry->second;
}

/// Made of values, not of their spelling, so that a CSV and an Excel export of one row agree.
std::string contentsOf(const Operation& operation, bool withCost) {
    const Activity& activity = operation.activity;
    std::string contents;
    for (const std::string& part :
         {asciiLowered(operation.operationId), activity.workspace, activity.item, activity.operationName,
          operation.user, std::to_string(epochMs(operation.startedAt.value_or(Instant())) / 1000),
          std::to_string(std::llround(knownOr(operation.durationMs, 0) / kMsPerSecond)),
          withCost ? std::to_string(std::llround(toCuS(operation.costCuMs))) : std::string()})
        contents += part + '\0';
    return contents;
}

} // namespace

std::size_t ActivityHash::operator()(const Activity& activity) const {
    return qHashMulti(0, QByteArrayView(activity.item), QByteArrayView(activity.itemId),
                      QByteArrayView(activity.workspace));
}

OperationBatch::OperationBatch(std::vector<Operation> operations) {
    QCryptographicHash hash(QCryptographicHash::Md5);
    std::unordered_map<Activity, std::uint32_t, ActivityHash> activityPlaces;
    std::unordered_map<std::string, std::uint32_t> labelPlaces;
    entries.reserve(operations.size());
    for (Operation& o : operations) {
        hash.reset();
        const bool anonymous = o.eventId.empty() && o.operationId.find_first_not_of("0-") == std::string::npos;
        const bool withCost = anonymous || o.source != Source::MetricsApp;
        hash.addData(QByteArrayView(o.eventId.empty() ? contentsOf(o, withCost) : o.eventId));
        // Only operations of one capacity and timepoint are compared, so 64 bits are plenty.
        const std::int64_t digest = qFromLittleEndian<qint64>(hash.resultView().data());
        entries.push_back({o.source, anonymous, placeIn(activities, activityPlaces, std::move(o.activity)),
                           placeIn(labels, labelPlaces, std::move(o.user)),
                           placeIn(labels, labelPlaces, std::move(o.status)), digest, o.smoothing, o.startedAt,
                           o.durationMs, o.delayMs, o.costCuMs, o.baseCu, std::move(o.operationId)});
        starts = starts.joined(TimeRange::of(o.smoothing.start));
    }
}

} // namespace headroom
