#include "core/storage/operation_identity.h"

#include "core/model/text.h"

#include <QtEndian>

namespace headroom {
namespace {

/// Made of values, not of their spelling, so that a CSV and an Excel export of one row agree.
std::string contentsOf(const Operation& operation) {
    // The Metrics app's total grows while an operation is in progress.
    const bool withCost = isAnonymous(operation) || operation.source != Source::MetricsApp;
    const Activity& activity = operation.activity;
    std::string contents;
    const auto add = [&](std::string_view part) { contents.append(part).push_back('\0'); };
    add(asciiLowered(operation.operationId));
    add(activity.workspace);
    add(activity.item);
    add(activity.operationName);
    add(operation.user);
    add(std::to_string(operation.startedAt.value_or(Instant()).time_since_epoch() / 1s));
    add(std::to_string(std::llround(knownOr(operation.durationMs, 0) / kMsPerSecond)));
    add(withCost ? std::to_string(std::llround(toCuS(operation.costCuMs))) : std::string());
    return contents;
}

} // namespace

std::int64_t OperationHasher::digestOf(const Operation& operation) {
    hash_.reset();
    if (operation.eventId.empty())
        hash_.addData(QByteArrayView(contentsOf(operation)));
    else
        hash_.addData(QByteArrayView(operation.eventId));
    return qFromLittleEndian<qint64>(hash_.resultView().data());
}

} // namespace headroom
