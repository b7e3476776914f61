#include "core/history/history.h"

namespace headroom {
namespace {

constexpr int kWindowLevel = -1;
constexpr int kWidestLevel = static_cast<int>(kBucketWidths.size()) - 1;

Timepoints widthOfLevel(int level) {
    return level == kWindowLevel ? kOneTimepoint : kBucketWidths[static_cast<std::size_t>(level)];
}

} // namespace

History::History(Store& store, Capacity capacity, SpikePolicy policy)
    : store_(store), capacity_(std::move(capacity)), policy_(policy), windows_(store.database(), capacity_.key),
      summaries_(store.database(), capacity_.key), landmarks_(Landmarks::load(store, capacity_.key, policy)) {}

const OperationNames& History::names() const {
    return names_ ? *names_ : names_.emplace(OperationNames::load(store_.database()));
}

void History::forEachRow(TimeRange range, const std::function<void(const SeriesRow&)>& visit) const {
    auto candidates = landmarks_.candidatesIn(range);
    windows_.forEachWindow(range, [&](const Window& window) {
        if (!candidates.empty() && candidates.front().window.start == window.start) {
            visit(candidates.front());
            candidates = candidates.subspan(1);
        } else {
            visit({window, stageOf(window, landmarks_.states.at(window.start))});
        }
    });
}

std::optional<SeriesRow> History::rowAt(Timepoint timepoint) const {
    std::optional<SeriesRow> found;
    forEachRow(TimeRange::of(timepoint), [&](const SeriesRow& row) { found = row; });
    return found;
}

void History::forEachBucket(int level, TimeRange range, const std::function<void(const Aggregate&)>& visit) const {
    if (range.empty())
        return;
    if (level != kWindowLevel) {
        summaries_.forEachBucket(static_cast<std::size_t>(level), range, visit);
        return;
    }
    forEachRow(range, [&](const SeriesRow& row) {
        Aggregate one;
        one.presence = Presence::of(row.window);
        if (landmarks_.candidatesIn(TimeRange::of(row.window.start)).empty())
            one.addFigures(row.window, row.stage);
        visit(one);
    });
}

// NOLINTNEXTLINE(misc-no-recursion): at most as deep as there are levels
void History::appendBuckets(int level, TimeRange range, Aggregate& total) const {
    const TimeRange whole = range.shrunkTo(widthOfLevel(level));
    if (range.empty())
        return;
    if (whole.empty()) {
        appendBuckets(level - 1, range, total);
        return;
    }
    appendBuckets(level, {range.start, whole.start}, total);
    forEachBucket(level, whole, [&](const Aggregate& bucket) { total.append(bucket); });
    appendBuckets(level, {whole.end, range.end}, total);
}

Aggregate History::aggregate(TimeRange range) const {
    Aggregate total;
    appendBuckets(kWidestLevel, range.within(capacity_.span), total);
    for (const SeriesRow& row : landmarks_.candidatesIn(range)) {
        if (counts(row))
            total.addFigures(row.window, row.stage);
    }
    return total;
}

std::vector<Aggregate> History::aggregatesBy(Timepoints width, TimeRange range) const {
    int level = kWidestLevel;
    while (width % widthOfLevel(level) != Timepoints(0))
        --level;
    std::vector<Aggregate> columns;
    Timepoint columnEnd = range.start;
    forEachBucket(level, range, [&](const Aggregate& bucket) {
        if (bucket.presence.first < columnEnd) {
            columns.back().append(bucket);
        } else {
            columns.push_back(bucket);
            columnEnd = alignDown(bucket.presence.first, width) + width;
        }
    });
    for (const SeriesRow& row : landmarks_.candidatesIn(range)) {
        const auto column =
            std::ranges::lower_bound(columns, row.window.start, {}, [](const Aggregate& a) { return a.presence.last; });
        if (counts(row) && column != columns.end())
            column->addFigures(row.window, row.stage);
    }
    return columns;
}

Breakdown History::workloads(TimeRange range) const {
    WorkloadTotals totals;
    const auto addWindows = [&](TimeRange part) {
        for (const WindowRecord& record : windows_.records(part)) {
            if (landmarks_.candidatesIn(TimeRange::of(record.window.start)).empty())
                totals.add(record.breakdown);
        }
    };
    // Adds the whole buckets of `part`, and leaves its ragged ends to `addRest`.
    const auto addBuckets = [&](Timepoints width, TimeRange part, const auto& addRest) {
        const TimeRange whole = part.shrunkTo(width);
        if (whole.empty())
            return addRest(part);
        summaries_.forEachWorkloadBucket(width, whole, [&](const WorkloadBucket& bucket) { totals.add(bucket.sums); });
        addRest({part.start, whole.start});
        addRest({whole.end, part.end});
    };
    addBuckets(kTimepointsPerDay, range, [&](TimeRange rest) { addBuckets(kWorkloadBucketWidth, rest, addWindows); });
    for (const SeriesRow& row : landmarks_.candidatesIn(range)) {
        for (const WindowRecord& record : windows_.records(counts(row) ? TimeRange::of(row.window.start) : TimeRange{}))
            totals.add(record.breakdown);
    }
    return totals.packed();
}

std::vector<SeriesRow> History::spikesIn(TimeRange range) const {
    std::vector<SeriesRow> spikes;
    std::ranges::copy_if(landmarks_.candidatesIn(range), std::back_inserter(spikes), &SeriesRow::pauseSpike);
    return spikes;
}

bool History::endsInUnconfirmedPause() const {
    const Timepoint last = capacity_.span.last();
    return !spikesIn(TimeRange::of(last)).empty() && !landmarks_.states.pausedAround(last) &&
           !landmarks_.states.at(last + kOneTimepoint).paused;
}

QString unconfirmedPauseNote() {
    return Text::tr("The last timepoint jumps as at a pause, but no State event confirms one, and a very large job "
                    "looks the same. Newer data will tell.");
}

GapKind History::gapKindAt(Timepoint timepoint) const {
    const auto before = windows_.lastIn({capacity_.span.start, timepoint});
    return before ? Presence::of(*before).gapAfter() : GapKind::Lost;
}

void History::explainGap(Gap gap, std::vector<Gap>& parts) const {
    const auto add = [&](const Gap& part) {
        if (!part.range.empty())
            parts.push_back(part);
    };
    for (const PauseGap& pause : landmarks_.pauseGapsIn(gap.range)) {
        const TimeRange explained = pause.gap.range.within(gap.range);
        add({{gap.range.start, explained.start}, gap.kind});
        add({explained, pause.gap.kind});
        gap.range.start = explained.end;
    }
    add(gap);
}

} // namespace headroom
