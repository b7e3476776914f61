#pragma once

#include "core/history/consumers.h"
#include "core/history/incident_analysis.h"

namespace headroom {

/// An item or a workload, in an incident and its build-up.
struct Contributor {
    Consumer consumer;
    double loadCuMs = 0;
    /// In the same hours of earlier days; unknown without such days.
    double usualCuMs = kUnknown;
    /// The user who made most of its excess, if one did.
    std::optional<Consumer> user{};
    std::int64_t operations = 0;
    /// When they really ran, which can be hours before.
    std::optional<Instant> firstStart{};
    std::optional<Instant> lastEnd{};

    double excessCuMs() const { return loadCuMs - usualCuMs; }
};

/// One user's operations on one item that an incident held back.
struct Affected {
    Consumer item;
    std::optional<Consumer> user{};
    std::int64_t delayed = 0;
    std::int64_t rejected = 0;
};

/// What the data says of an incident's cause.
enum class CauseFinding : std::uint8_t {
    /// The first contributor's excess is the cause.
    Changed,
    /// The excesses explain it together, and none stands out.
    Spread,
    /// The excesses are too small for the overload.
    NotExplained,
    /// There is no earlier day to compare with.
    NoHistory,
    /// The data begins after the cause.
    BeforeData,
    /// The debt was run up in lost windows, by work that no operation shows.
    InLostData,
    /// Operations leave too much unexplained, and there are no workloads to go by.
    TooFewOperations,
    /// There are neither operations nor workloads.
    NoData,
};

/// Why workloads are ranked, where items are not.
enum class OperationsLack : std::uint8_t { Nothing, NoneStored, TooFew, NoneOnEarlierDays };

struct Causes {
    TimeRange buildUp;
    CauseFinding finding = CauseFinding::NoData;
    /// Item or Workload.
    Dimension by = Dimension::Workload;
    OperationsLack operationsLack = OperationsLack::Nothing;
    /// The cause first; then the largest excess where `isRankedByExcess`, and otherwise the largest load.
    std::vector<Contributor> contributors{};
    double totalCuMs = 0;
    double usualTotalCuMs = kUnknown;
    std::size_t daysCompared = 0;
    bool isOnSmallerSku = false;
    /// Whether the second contributor had a large part in it too.
    bool hasSecondCause = false;

    bool isRankedByExcess() const { return finding == CauseFinding::Changed || finding == CauseFinding::Spread; }
    double sharePctOf(const Contributor& contributor) const { return percentOf(contributor.loadCuMs, totalCuMs); }
    /// Null unless one is known to be the cause.
    const Contributor* cause() const { return finding == CauseFinding::Changed ? &contributors.front() : nullptr; }
};

struct Attribution {
    Causes causes;
    /// Whether any operation was stored for the incident or its build-up.
    bool hasOperations = false;
    /// Most often hit first.
    std::vector<Affected> affected{};
};

/// All that is known of one incident. Without `withUsers`, no user is named.
Attribution attribute(const History& history, const Incident& incident, bool withUsers,
                      const std::stop_token& stop = {});

/// For each of many incidents, best given in time order: only the first contributor, without its user and operations.
std::vector<Causes> leadingCauses(const History& history, std::span<const IncidentFacts> incidents,
                                  const std::stop_token& stop = {});

} // namespace headroom
