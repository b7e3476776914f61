#include "core/history/drill_down.h"

#include "core/model/format.h"
#include "core/storage/operation_table.h"

#include <map>

namespace headroom {
namespace {

using Shares = std::map<std::pair<std::optional<std::string>, std::optional<UsageKind>>, double>;

Shares sharesOf(const Breakdown& breakdown, double usedCuMs) {
    Shares shares;
    breakdown.forEach([&](const Breakdown::Entry& entry) {
        for (const UsageKind kind : kUsageKinds) {
            if (entry.usage[kind] > 0)
                shares[{std::string(entry.code), kind}] += entry.usage[kind];
        }
    });
    if (const double restCuMs = unexplainedCuMs(usedCuMs, breakdown.total().billable()); restCuMs > 0)
        shares[{}] = restCuMs;
    return shares;
}

Shares sharesOf(const WindowRecord& record) {
    const Window& window = record.window;
    if (!record.breakdown.empty() || !isKnown(window.interactiveCuMs + window.backgroundCuMs))
        return sharesOf(record.breakdown, window.usedCuMs);
    const UsageCuMs usage{
        {window.interactiveCuMs, window.backgroundCuMs, window.interactivePreviewCuMs, window.backgroundPreviewCuMs}};
    Shares shares = sharesOf({}, unexplainedCuMs(window.usedCuMs, usage.billable()));
    for (const UsageKind kind : kUsageKinds) {
        if (usage[kind] > 0)
            shares[{std::nullopt, kind}] = usage[kind];
    }
    return shares;
}

std::vector<WorkloadShare> ranked(Shares now, const std::optional<Shares>& before) {
    for (const auto& share : before.value_or(Shares{}))
        now.try_emplace(share.first, 0);
    std::vector<WorkloadShare> shares;
    for (const auto& [key, cuMs] : now) {
        const double beforeCuMs = !before ? kUnknown : before->contains(key) ? before->at(key) : 0;
        shares.push_back({key.first, key.second, cuMs, cuMs - beforeCuMs});
    }
    std::ranges::stable_sort(shares, std::greater(), &WorkloadShare::cuMs);
    return shares;
}

std::optional<Gap> gapAround(const History& history, Timepoint at) {
    const TimeRange span = history.capacity().span;
    const auto before = history.windows().lastIn({span.start, at});
    const auto after = history.windows().firstIn({at, span.end});
    if (!before || !after || after->start == at)
        return std::nullopt;
    std::vector<Gap> parts;
    history.explainGap({{before->start + kOneTimepoint, after->start}, history.gapKindAt(at)}, parts);
    return *std::ranges::find_if(parts, [&](const Gap& part) { return part.range.contains(at); });
}

} // namespace

QString gapExplanation(const std::optional<Gap>& gap) {
    if (!gap)
        return Text::tr("Nothing was recorded at this time.");
    const QString length = format::duration(gap->range.length());
    switch (gap->kind) {
    case GapKind::Paused: return Text::tr("The capacity was paused, for %1.").arg(length);
    case GapKind::Idle:
        return Text::tr("The capacity was idle for %1. Fabric reports nothing while nothing is used.").arg(length);
    default: return Text::tr("%1 of data is missing here, so the usage is unknown, not zero.").arg(length);
    }
}

TimepointDetail detailAt(const History& history, Timepoint at) {
    TimepointDetail detail{at, history.rowAt(at), {}, {}};
    if (!detail.row) {
        detail.gap = gapAround(history, at);
        return detail;
    }
    const auto records = history.windows().records({at - kOneTimepoint, at + kOneTimepoint});
    std::optional<Shares> before;
    if (records.size() == 2) {
        if (records.front().breakdown.empty() == records.back().breakdown.empty() ||
            records.front().window.usedCuMs == 0)
            before = sharesOf(records.front());
    } else if (const auto gap = gapAround(history, at - kOneTimepoint); gap && gap->kind != GapKind::Lost) {
        before = Shares{};
    }
    detail.workloads = ranked(sharesOf(records.back()), before);
    return detail;
}

std::vector<OperationShare> operationSharesAt(const History& history, const TimepointDetail& detail) {
    const Timepoint at = detail.at;
    const bool pausesNow = history.lifecycle().pauseFrom(at) == at;
    std::vector<OperationShare> shares;
    double explainedCuMs = 0;
    for (Operation& operation : operationsAt(history.store().database(), history.capacity().key, at)) {
        if (history.lifecycle().pauseFrom(operation.smoothing.start) < at)
            continue; // An earlier pause has settled it.
        const double cuMs = operation.cuMsPerTimepoint() * (pausesNow ? (operation.smoothing.end - at).count() : 1);
        explainedCuMs += isBillable(operation.activity.kind) ? cuMs : 0;
        shares.push_back({std::move(operation), cuMs});
    }
    if (const double restCuMs = unexplainedCuMs(detail.row ? detail.row->window.usedCuMs : 0, explainedCuMs);
        !shares.empty() && restCuMs > 0)
        shares.push_back({std::nullopt, restCuMs});
    std::ranges::stable_sort(shares, std::greater(), &OperationShare::cuMs);
    return shares;
}

std::vector<WorkloadShare> workloadSharesIn(const History& history, TimeRange range) {
    return ranked(sharesOf(history.workloadLoads(range), history.loadCuMs(range)), std::nullopt);
}

} // namespace headroom
