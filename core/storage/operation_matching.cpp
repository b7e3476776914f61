#include "core/storage/operation_matching.h"

#include "core/model/text.h"
#include "core/model/tolerance.h"
#include "core/storage/operation_identity.h"

#include <map>
#include <set>

namespace headroom {
namespace {

/// The fields that every export of an operation has.
auto namesOf(const OperationVersion& version) {
    const Activity& activity = version.activity;
    const auto startedSecond = std::chrono::floor<std::chrono::seconds>(version.row.startedAt.value_or(Instant()));
    return std::tuple(asciiLowered(version.row.operationId), std::string_view(activity.workspace),
                      std::string_view(activity.item), std::string_view(activity.operationName), version.row.user,
                      startedSecond);
}
using VersionNames = decltype(namesOf(std::declval<OperationVersion>()));

/// Releases before format 4 stored none of these, and an export may lack their columns.
int laterFieldsIn(const OperationVersion& version) {
    const std::array known{version.row.onDemandCategory != kNoLabel, version.row.activation != kNoLabel,
                           !version.activity.domain.empty(), !version.activity.parentDomain.empty()};
    return static_cast<int>(std::ranges::count(known, true));
}

/// Compares what `namesOf` and the cost leave. A column that one export lacks does not tell two rows apart.
bool agreeInDetails(const OperationVersion& a, const OperationVersion& b) {
    const auto agree = [](std::string_view x, std::string_view y) {
        return x.empty() || y.empty() || equalsIgnoringCase(x, y);
    };
    return a.row.smoothing == b.row.smoothing && a.row.kind == b.row.kind && agree(a.status, b.status) &&
           agree(a.activity.itemId, b.activity.itemId) && agree(a.activity.workspaceId, b.activity.workspaceId) &&
           agree(a.activity.itemKind, b.activity.itemKind) &&
           !kSpellingTolerance.isExceeded(a.row.durationMs, b.row.durationMs) &&
           !kSpellingTolerance.isExceeded(a.row.delayMs, b.row.delayMs);
}

/// The events with an id that no row without one has been matched with yet.
class UnmatchedEvents {
public:
    void add(const OperationVersion& event) { byNames_[namesOf(event)].emplace(event.row.costCuMs, &event); }

    /// Takes out the event that `version` is another export of. Returns false if there is none.
    bool takeMatchOf(const OperationVersion& version) {
        const auto named = byNames_.find(namesOf(version));
        if (named == byNames_.end())
            return false;
        ByCost& byCost = named->second;
        const double marginCuMs = kSpellingTolerance.around(version.row.costCuMs);
        const auto end = byCost.upper_bound(version.row.costCuMs + marginCuMs);
        const auto match = std::find_if(byCost.lower_bound(version.row.costCuMs - marginCuMs), end,
                                        [&](const auto& entry) { return agreeInDetails(*entry.second, version); });
        if (match == end)
            return false;
        byCost.erase(match);
        return true;
    }

private:
    using ByCost = std::multimap<double, const OperationVersion*>;
    std::map<VersionNames, ByCost> byNames_;
};

bool isInProgress(const OperationVersion& version) {
    return containsIgnoringCase(version.status, "progress") || containsIgnoringCase(version.status, "running");
}

/// The Metrics app's versions of one operation.
struct AppOperation {
    const OperationVersion* largest = nullptr;
    std::set<ImportId> imports;

    /// Whether a version with the same names and start, and no larger total, is of this operation too.
    bool includes(const OperationVersion& version) const {
        if (isRealOperationId(version.row.operationId))
            return isInProgress(version) || version.row.smoothing.start == largest->row.smoothing.start;
        // Without an id, two rows of one export are two operations.
        return isInProgress(version) && !imports.contains(version.row.import);
    }
};

/// Takes versions that have the same names, the largest total first.
void chooseLargestTotals(std::span<OperationVersion* const> versions) {
    std::vector<AppOperation> operations;
    std::set<std::int64_t> identities;
    for (OperationVersion* version : versions) {
        if (!identities.insert(version->row.identity).second)
            continue;
        const bool mayBeEarlier = isInProgress(*version) || isRealOperationId(version->row.operationId);
        const auto includesIt = [&](const AppOperation& operation) { return operation.includes(*version); };
        const auto known = mayBeEarlier ? std::ranges::find_if(operations, includesIt) : operations.end();
        if (known == operations.end()) {
            version->chosen = true;
            operations.push_back({.largest = version, .imports = {version->row.import}});
        } else {
            known->imports.insert(version->row.import);
        }
    }
}

} // namespace

void chooseAmongEvents(std::span<OperationVersion> versions) {
    std::ranges::stable_sort(versions, {}, [](const OperationVersion& version) { return version.row.import; });
    std::map<std::int64_t, OperationVersion*> bestOfIdentity;
    for (OperationVersion& version : versions) {
        OperationVersion*& best = bestOfIdentity.try_emplace(version.row.identity, &version).first->second;
        if (laterFieldsIn(version) > laterFieldsIn(*best) &&
            !kDoubleCuMsTolerance.isExceeded(version.row.costCuMs, best->row.costCuMs))
            best = &version;
    }
    UnmatchedEvents withId;
    for (const auto& [identity, version] : bestOfIdentity) {
        if (version->row.hasEventId)
            withId.add(*version);
    }
    for (const auto& [identity, version] : bestOfIdentity)
        version->chosen = version->row.hasEventId || !withId.takeMatchOf(*version);
}

void chooseAmongAppRows(std::span<OperationVersion> versions) {
    std::ranges::stable_sort(versions, {}, [](const OperationVersion& version) {
        return std::tuple(-version.row.costCuMs, isInProgress(version), version.row.import, version.row.key());
    });
    std::map<VersionNames, std::vector<OperationVersion*>> byNames;
    for (OperationVersion& version : versions)
        byNames[namesOf(version)].push_back(&version);
    for (const auto& [names, alike] : byNames)
        chooseLargestTotals(alike);
}

} // namespace headroom
