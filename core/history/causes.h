#pragma once

#include "core/history/consumers.h"
#include "core/model/prices.h"

namespace headroom {

/// One user's operations on one item, around an incident. Without operations, a workload.
struct Involved {
    Consumer consumer;
    std::string user{};
    /// What they put into the incident and its build-up, and their whole cost.
    double loadCuMs = 0;
    double costCuMs = 0;
    std::int64_t operations = 0;
    /// When they really ran, which can be hours before.
    std::optional<Instant> firstStart{};
    std::optional<Instant> lastEnd{};
    std::int64_t delayed = 0;
    std::int64_t refused = 0;
};

struct Attribution {
    /// From when the debt began, at most a day before the incident, to its end.
    TimeRange buildUp;
    double usedCuMs = 0;
    bool hasOperations = false;
    /// Largest load first.
    std::vector<Involved> causes{};
    /// Most often hit first.
    std::vector<Involved> victims{};
};

/// Without `byUser`, each item's users are added up and not named.
Attribution attribute(const History& history, const Incident& incident, bool byUser, const std::stop_token& stop = {});
/// The main cause and the harm done, in a sentence or two.
QString explanationOf(const Attribution& attribution, const QTimeZone& zone, const Prices& prices);

} // namespace headroom
