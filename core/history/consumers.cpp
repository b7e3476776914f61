#include "core/history/consumers.h"

#include "core/history/consumer_directory.h"
#include "core/history/drill_down.h"
#include "core/history/range_summary.h"

#include <map>

namespace headroom {
namespace {

/// Operation events may run this far ahead of the Summary events of the same capture.
constexpr Timepoints kMostLeadOfOperations{120};

/// The smoothing starts of the operations that can reach into a range.
TimeRange startsReaching(TimeRange range) {
    return {range.start - kTimepointsPerDay, range.end};
}

/// What was still booked of an operation when a pause in the range billed it.
double billedByPauseCuMs(const History& history, const Charge& charge, TimeRange range) {
    const Timepoint pause = history.lifecycle().pauseFrom(charge.smoothing.start);
    if (!isBillable(charge.kind) || !range.contains(pause))
        return 0;
    return charge.costCuMs * TimeRange{pause, charge.smoothing.end}.length().count() /
           charge.smoothing.length().count();
}

/// As the charts show it: with its part in a pause spike only while those are shown.
double shownLoadCuMs(const History& history, const Charge& charge, TimeRange range) {
    const double cuMs = loadCuMsIn(history, charge, range);
    if (history.policy().hide)
        return cuMs;
    const Timepoint pause = history.lifecycle().pauseFrom(charge.smoothing.start);
    const bool hasSpike = !history.spikesIn(TimeRange::of(pause)).empty();
    return hasSpike ? cuMs + billedByPauseCuMs(history, charge, range) : cuMs;
}

std::map<Consumer, double> operationLoads(const History& history, TimeRange range, Dimension by,
                                          const std::stop_token& stop) {
    std::unordered_map<std::int32_t, double> byId;
    for (const Day day : history.charges().days(startsReaching(range))) {
        throwIfStopped(stop);
        const TimeRange starts = TimeRange::of(day);
        const TimeRange reach{starts.start, starts.end + kTimepointsPerDay};
        if (reach.within(range) == reach) {
            for (const CostSum& sum : history.charges().sums(partyOf(by), day))
                byId[sum.id] += sum.costCuMs;
            continue;
        }
        history.charges().forEach(starts.within(startsReaching(range)), [&](const Charge& charge) {
            byId[by == Dimension::User ? charge.user : charge.activity] +=
                loadCuMsIn(history, charge, range) + billedByPauseCuMs(history, charge, range);
        });
    }
    std::map<Consumer, double> loads;
    for (const auto& [storedId, cuMs] : byId)
        loads[history.directory(by).consumerOf(storedId)] += cuMs;
    return loads;
}

std::map<Consumer, double> loadsByWorkload(const Breakdown& breakdown) {
    std::map<Consumer, double> loads;
    breakdown.forEach([&](const Breakdown::Entry& entry) {
        loads[{Dimension::Workload, std::string(entry.code)}] += entry.usage.billable();
    });
    return loads;
}

} // namespace

double loadCuMsIn(const History& history, const Charge& charge, TimeRange range) {
    if (!isBillable(charge.kind))
        return 0;
    const Timepoint end = std::min(charge.smoothing.end, history.lifecycle().pauseFrom(charge.smoothing.start));
    const Timepoints windows = TimeRange{charge.smoothing.start, end}.within(range).length();
    return charge.costCuMs * windows.count() / charge.smoothing.length().count();
}

Ranking rankConsumers(const History& history, TimeRange range, Dimension by, const std::stop_token& stop) {
    Ranking ranking;
    for (const auto& [consumer, cuMs] : by == Dimension::Workload ? loadsByWorkload(history.workloadLoads(range))
                                                                  : operationLoads(history, range, by, stop)) {
        if (cuMs > 0)
            ranking.entries.push_back({consumer, cuMs});
        ranking.totalCuMs += cuMs;
    }
    std::ranges::stable_sort(ranking.entries, std::greater(), &Ranking::Entry::cuMs);
    ranking.restCuMs = unexplainedCuMs(history.loadCuMs(range), ranking.totalCuMs);
    ranking.totalCuMs += ranking.restCuMs;
    return ranking;
}

std::optional<Ranking> rankingBefore(const History& history, TimeRange range, Dimension by,
                                     const std::stop_token& stop) {
    constexpr double kLeastCoveragePct = 95;
    const TimeRange before{range.start - range.length(), range.start};
    const bool isCovered = before.within(history.capacity().span) == before &&
                           summarize(history, before).coveragePct() >= kLeastCoveragePct;
    if (!isCovered)
        return std::nullopt;
    Ranking ranking = rankConsumers(history, before, by, stop);
    const bool isMostlyExplained = ranking.restCuMs <= ranking.totalCuMs / 2;
    return isMostlyExplained ? std::optional(std::move(ranking)) : std::nullopt;
}

TimeRange spanWithOperations(const History& history) {
    const TimeRange windows = history.capacity().span;
    const std::vector<Day> days = history.charges().days(kPlausibleTime);
    if (days.empty())
        return windows;
    TimeRange starts;
    TimeRange smoothed;
    const auto include = [&](const Charge& charge) {
        starts = starts.joined(TimeRange::of(charge.smoothing.start));
        smoothed = smoothed.joined(charge.smoothing);
    };
    history.charges().forEach(TimeRange::of(days.front()), include);
    history.charges().forEach(startsReaching(TimeRange::of(days.back())), include);
    const auto lastWindow = history.windows().lastIn(windows);
    const bool windowsKeepUp =
        lastWindow && lastWindow->source != Source::Derived && starts.end <= windows.end + kMostLeadOfOperations;
    return windows.joined(windowsKeepUp ? starts : smoothed);
}

std::vector<double> loadCuMsOf(const History& history, const Consumer& consumer, std::span<const TimeRange> parts,
                               const std::stop_token& stop) {
    std::vector<double> loads(parts.size());
    if (parts.empty())
        return loads;
    if (consumer.by == Dimension::Workload) {
        std::ranges::transform(parts, loads.begin(),
                               [&](TimeRange part) { return loadsByWorkload(history.workloads(part))[consumer]; });
        return loads;
    }
    const std::vector<std::int32_t> ids = history.directory(consumer.by).storedIdsOf(consumer);
    const TimeRange starts = startsReaching({parts.front().start, parts.back().end});
    for (const Day day : history.charges().days(starts)) {
        throwIfStopped(stop);
        const auto isWanted = [&](const CostSum& sum) { return std::ranges::binary_search(ids, sum.id); };
        if (std::ranges::none_of(history.charges().sums(partyOf(consumer.by), day), isWanted))
            continue;
        history.charges().forEachOf(
            partyOf(consumer.by), ids, TimeRange::of(day).within(starts), [&](const Charge& charge) {
                auto part = std::ranges::upper_bound(parts, charge.smoothing.start, {}, &TimeRange::end);
                for (; part != parts.end() && part->start < charge.smoothing.end; ++part)
                    loads[static_cast<std::size_t>(part - parts.begin())] += shownLoadCuMs(history, charge, *part);
            });
    }
    return loads;
}

} // namespace headroom
