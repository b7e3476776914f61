#include "core/history/drill_down.h"

#include "core/history/consumer_directory.h"

#include <deque>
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
        WorkloadShare share{.workload = key.first, .kind = key.second, .cuMs = cuMs};
        if (before)
            share.changeCuMs = before->contains(key) ? cuMs - before->at(key) : cuMs;
        shares.push_back(share);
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

/// Nothing if its smoothing does not reach the timepoint, or an earlier pause has settled it.
std::optional<double> shareCuMsAt(const History& history, const Charge& charge, Timepoint at) {
    if (!charge.smoothing.contains(at))
        return std::nullopt;
    const Timepoint pause = history.lifecycle().pauseFrom(charge.smoothing.start);
    if (pause < at)
        return std::nullopt;
    const Timepoints charged = pause == at ? charge.smoothing.end - at : kOneTimepoint;
    return charge.costCuMs / charge.smoothing.length().count() * charged.count();
}

double unexplainedCuMsIn(const TimepointDetail& detail, double explainedCuMs) {
    return unexplainedCuMs(detail.row ? detail.row->window.usedCuMs : 0, explainedCuMs);
}

/// There may be a million, so only their places are sorted.
std::vector<OperationShare> largestFirst(const std::deque<OperationShare>& shares) {
    std::vector<std::pair<double, std::size_t>> order;
    order.reserve(shares.size());
    for (const OperationShare& share : shares)
        order.emplace_back(-share.cuMs, order.size());
    std::ranges::sort(order);
    std::vector<OperationShare> sorted;
    sorted.reserve(shares.size());
    for (const auto& [negatedCuMs, place] : order)
        sorted.push_back(shares[place]);
    return sorted;
}

} // namespace

TimepointDetail detailAt(const History& history, Timepoint at) {
    TimepointDetail detail{.at = at, .row = history.rowAt(at), .gap = std::nullopt, .workloads = {}};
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
    std::deque<OperationShare> shares;
    double explainedCuMs = 0;
    history.charges().forEachInFull(startsReaching(TimeRange::of(detail.at)), [&](const FullCharge& charge) {
        if (const auto cuMs = shareCuMsAt(history, charge, detail.at)) {
            explainedCuMs += isBillable(charge.kind) ? *cuMs : 0;
            shares.push_back({.operation = charge, .cuMs = *cuMs});
        }
    });
    if (const double restCuMs = unexplainedCuMsIn(detail, explainedCuMs); !shares.empty() && restCuMs > 0)
        shares.push_back({.operation = std::nullopt, .cuMs = restCuMs});
    return largestFirst(shares);
}

std::vector<OperationGroup> operationGroupsAt(const History& history, const TimepointDetail& detail, Dimension by) {
    const ConsumerDirectory& directory = history.directory(by);
    std::vector<OperationGroup> groups(directory.size());
    double explainedCuMs = 0;
    history.charges().forEach(startsReaching(TimeRange::of(detail.at)), [&](const Charge& charge) {
        const auto cuMs = shareCuMsAt(history, charge, detail.at);
        if (!cuMs)
            return;
        OperationGroup& group = groups.at(directory.placeOf(charge));
        if (!group.consumer)
            group.consumer = directory.consumerOf(charge);
        ++group.operations;
        const double billableCuMs = isBillable(charge.kind) ? *cuMs : 0;
        group.billableCuMs += billableCuMs;
        explainedCuMs += billableCuMs;
    });
    std::erase_if(groups, [](const OperationGroup& group) { return !group.consumer; });
    if (const double restCuMs = unexplainedCuMsIn(detail, explainedCuMs); !groups.empty() && restCuMs > 0)
        groups.push_back({.consumer = std::nullopt, .billableCuMs = restCuMs});
    std::ranges::sort(groups, [](const OperationGroup& a, const OperationGroup& b) {
        return std::tie(b.billableCuMs, a.consumer) < std::tie(a.billableCuMs, b.consumer);
    });
    return groups;
}

std::vector<SeriesRow> busiestRowsIn(const History& history, TimeRange range, std::size_t most,
                                     const std::stop_token& stop) {
    std::vector<SeriesRow> rows;
    const auto keepBusiest = [&] {
        const auto utilizationPct = [](const SeriesRow& row) { return knownOr(row.window.utilizationPct(), -1); };
        std::ranges::nth_element(rows, rows.begin() + static_cast<std::ptrdiff_t>(most), std::greater(),
                                 utilizationPct);
        rows.resize(most);
    };
    history.forEachRow(range, [&](const SeriesRow& row) {
        throwIfStopped(stop);
        rows.push_back(row);
        if (rows.size() == 2 * most)
            keepBusiest();
    });
    if (rows.size() > most)
        keepBusiest();
    std::ranges::sort(rows, {}, [](const SeriesRow& row) { return row.window.start; });
    return rows;
}

std::vector<WorkloadShare> workloadSharesIn(const History& history, TimeRange range) {
    return ranked(sharesOf(history.workloadLoads(range), history.loadCuMs(range)), std::nullopt);
}

} // namespace headroom
