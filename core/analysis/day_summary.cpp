#include "core/analysis/day_summary.h"

#include "core/analysis/pause_spike.h"

namespace headroom {
namespace {

/// A neighbour in another day is out of sight, so near midnight it is taken to be the smallest possible.
double leastNeighbourCuMs(const Window* neighbour, TimeRange reach, TimeRange day) {
    if (neighbour != nullptr && reach.contains(neighbour->start))
        return neighbour->usedCuMs;
    return reach.within(day) == reach ? kUnknown : 0;
}

bool isSpikeCandidate(std::span<const WindowRecord> records, std::size_t index, TimeRange day, bool pauseEvent) {
    const Window& window = records[index].window;
    const Timepoint next = window.start + kOneTimepoint;
    const SpikeContext context{leastNeighbourCuMs(index > 0 ? &records[index - 1].window : nullptr,
                                                  {window.start - kNeighbourReach, window.start}, day),
                               leastNeighbourCuMs(index + 1 < records.size() ? &records[index + 1].window : nullptr,
                                                  {next, next + kNeighbourReach}, day),
                               pauseEvent};
    return isPauseSpike(window, context, kLowestSpikeLimitPct);
}

Aggregate& bucketFor(std::vector<Aggregate>& buckets, Timepoint timepoint, Timepoints width) {
    if (buckets.empty() || buckets.back().presence.first < alignDown(timepoint, width))
        buckets.emplace_back();
    return buckets.back();
}

void sumWorkloads(std::span<const WindowRecord> records, DaySummary& summary) {
    WorkloadTotals day;
    for (auto record = records.begin(); record != records.end();) {
        const Timepoint start = alignDown(record->window.start, kWorkloadBucketWidth);
        WorkloadTotals bucket;
        for (; record != records.end() && record->window.start < start + kWorkloadBucketWidth; ++record) {
            if (!std::ranges::binary_search(summary.landmarks.spikeCandidates, record->window.start))
                bucket.add(record->breakdown);
        }
        if (Breakdown sums = bucket.packed(); !sums.empty()) {
            day.add(sums);
            summary.workloadBuckets.push_back({start, std::move(sums)});
        }
    }
    summary.workloads = day.packed();
}

} // namespace

DaySummary summarizeDay(std::span<const WindowRecord> records, const StateLog& allStates) {
    DaySummary summary;
    if (records.empty())
        return summary;
    const TimeRange day = TimeRange::of(dayOf(records.front().window.start));
    StateLog states;
    states.add(allStates.at(day.start - 2 * kOneTimepoint));
    for (const Condition& condition : allStates.within({day.start - kOneTimepoint, day.end}))
        states.add(condition);

    DayLandmarks& landmarks = summary.landmarks;
    for (std::size_t i = 0; i < records.size(); ++i) {
        const Window& window = records[i].window;
        Aggregate& bucket = bucketFor(summary.buckets.front(), window.start, kBucketWidths.front());
        bucket.presence.append(Presence::of(window));
        if (const auto baseCu = static_cast<float>(window.baseCu); i == 0 || baseCu != landmarks.sizes.back().baseCu)
            landmarks.sizes.push_back({window.start, baseCu});
        if (isSpikeCandidate(records, i, day, states.pausedAround(window.start))) {
            landmarks.spikeCandidates.push_back(window.start);
            continue;
        }
        const Stage stage = stageOf(window, states.at(window.start));
        bucket.addFigures(window, stage);
        summary.needsStates = summary.needsStates || stageNeedsStates(window);
        if (isThrottled(stage))
            extend(landmarks.throttled, {TimeRange::of(window.start), stage});
    }
    for (std::size_t level = 1; level < kBucketWidths.size(); ++level) {
        for (const Aggregate& finer : summary.buckets[level - 1])
            bucketFor(summary.buckets[level], finer.presence.first, kBucketWidths[level]).append(finer);
    }
    sumWorkloads(records, summary);
    return summary;
}

std::vector<std::int32_t> stateDependencies(Day day, const StateLog& states, bool needsStates) {
    const TimeRange range = TimeRange::of(day);
    const auto effectOf = [&](const Condition& condition) {
        return (needsStates ? 2 * static_cast<int>(condition.overload) : 0) + (condition.surgeProtection ? 1 : 0);
    };
    constexpr std::int32_t kPause = -1;
    std::int32_t effect = effectOf(states.at(range.start - 2 * kOneTimepoint));
    std::vector<std::int32_t> dependencies{effect};
    for (const Condition& condition : states.within({range.start - kOneTimepoint, range.end})) {
        if (condition.paused)
            dependencies.insert(dependencies.end(), {indexOf(condition.since), kPause});
        if (effectOf(condition) != effect) {
            effect = effectOf(condition);
            dependencies.insert(dependencies.end(), {indexOf(condition.since), effect});
        }
    }
    return dependencies;
}

} // namespace headroom
