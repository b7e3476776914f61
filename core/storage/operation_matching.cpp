#include "core/storage/operation_matching.h"

#include "core/model/text.h"
#include "core/model/tolerance.h"
#include "core/storage/operation_identity.h"

#include <map>
#include <set>

namespace headroom {
namespace {

/// What writing a figure in milliseconds to a spreadsheet may change.
constexpr Tolerance kSpellingTolerance{.share = 1e-6, .least = 0.5};

/// The fields that every export of an operation has.
auto namesOf(const OperationReport& report) {
    const Activity& activity = report.activity;
    const auto startedSecond = std::chrono::floor<std::chrono::seconds>(report.row.startedAt.value_or(Instant()));
    return std::tuple(asciiLowered(report.row.operationId), std::string_view(activity.workspace),
                      std::string_view(activity.item), std::string_view(activity.operationName), report.row.user,
                      startedSecond);
}
using ReportNames = decltype(namesOf(std::declval<OperationReport>()));

/// Releases before format 4 stored none of these, and an export may lack their columns.
int laterFieldsIn(const OperationReport& report) {
    const std::array known{report.row.onDemandCategory != kNoLabel, report.row.activation != kNoLabel,
                           !report.activity.domain.empty(), !report.activity.parentDomain.empty()};
    return static_cast<int>(std::ranges::count(known, true));
}

/// Compares what `namesOf` and the cost leave. A column that one export lacks does not tell two rows apart.
bool agreeInDetails(const OperationReport& a, const OperationReport& b) {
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
    void add(const OperationReport& event) { byNames_[namesOf(event)].emplace(event.row.costCuMs, &event); }

    /// Takes out the event that `report` is another export of. Returns false if there is none.
    bool takeMatchOf(const OperationReport& report) {
        const auto named = byNames_.find(namesOf(report));
        if (named == byNames_.end())
            return false;
        ByCost& byCost = named->second;
        const double marginCuMs = kSpellingTolerance.around(report.row.costCuMs);
        const auto end = byCost.upper_bound(report.row.costCuMs + marginCuMs);
        const auto match = std::find_if(byCost.lower_bound(report.row.costCuMs - marginCuMs), end,
                                        [&](const auto& entry) { return agreeInDetails(*entry.second, report); });
        if (match == end)
            return false;
        byCost.erase(match);
        return true;
    }

private:
    using ByCost = std::multimap<double, const OperationReport*>;
    std::map<ReportNames, ByCost> byNames_;
};

bool isInProgress(const OperationReport& report) {
    return containsIgnoringCase(report.status, "progress") || containsIgnoringCase(report.status, "running");
}

/// The Metrics app's reports of one operation.
struct AppOperation {
    const OperationReport* largest = nullptr;
    std::set<ImportId> imports;

    /// Whether a report with the same names and start, and no larger total, is of this operation too.
    bool includes(const OperationReport& report) const {
        if (isRealOperationId(report.row.operationId))
            return isInProgress(report) || report.row.smoothing.start == largest->row.smoothing.start;
        // Without an id, two rows of one export are two operations.
        return isInProgress(report) && !imports.contains(report.row.import);
    }
};

/// Takes reports that have the same names, the largest total first.
void chooseLargestTotals(std::span<OperationReport* const> reports) {
    std::vector<AppOperation> operations;
    std::set<std::int64_t> identities;
    for (OperationReport* report : reports) {
        if (!identities.insert(report->row.identity).second)
            continue;
        const bool mayBeEarlier = isInProgress(*report) || isRealOperationId(report->row.operationId);
        const auto includesIt = [&](const AppOperation& operation) { return operation.includes(*report); };
        const auto known = mayBeEarlier ? std::ranges::find_if(operations, includesIt) : operations.end();
        if (known == operations.end()) {
            report->chosen = true;
            operations.push_back({.largest = report, .imports = {report->row.import}});
        } else {
            known->imports.insert(report->row.import);
        }
    }
}

} // namespace

void chooseAmongEvents(std::span<OperationReport> reports) {
    std::ranges::stable_sort(reports, {}, [](const OperationReport& report) { return report.row.import; });
    std::map<std::int64_t, OperationReport*> bestOfIdentity;
    for (OperationReport& report : reports) {
        OperationReport*& best = bestOfIdentity.try_emplace(report.row.identity, &report).first->second;
        if (laterFieldsIn(report) > laterFieldsIn(*best) &&
            !kDoubleCuMsTolerance.isExceeded(report.row.costCuMs, best->row.costCuMs))
            best = &report;
    }
    UnmatchedEvents withId;
    for (const auto& [identity, report] : bestOfIdentity) {
        if (report->row.hasEventId)
            withId.add(*report);
    }
    for (const auto& [identity, report] : bestOfIdentity)
        report->chosen = report->row.hasEventId || !withId.takeMatchOf(*report);
}

void chooseAmongAppRows(std::span<OperationReport> reports) {
    std::ranges::stable_sort(reports, {}, [](const OperationReport& report) {
        return std::tuple(-report.row.costCuMs, isInProgress(report), report.row.import, report.row.key());
    });
    std::map<ReportNames, std::vector<OperationReport*>> byNames;
    for (OperationReport& report : reports)
        byNames[namesOf(report)].push_back(&report);
    for (const auto& [names, alike] : byNames)
        chooseLargestTotals(alike);
}

} // namespace headroom
