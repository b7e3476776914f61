#include "core/history/history.h"

#include "core/history/consumer_directory.h"
#include "core/storage/note_table.h"
#include "core/storage/state_table.h"

namespace headroom {
namespace {

constexpr int kWindowLevel = -1;
constexpr int kWidestLevel = static_cast<int>(kBucketWidths.size()) - 1;

Timepoints widthOfLevel(int level) {
    return level == kWindowLevel ? kOneTimepoint : kBucketWidths[static_cast<std::size_t>(level)];
}

Breakdown scaled(const Breakdown& breakdown, double factor) {
    Breakdown result;
    breakdown.forEach([&](Breakdown::Entry entry) {
        for (double& cuMs : entry.usage.values)
            cuMs *= factor;
        result.add(entry.code, entry.usage);
    });
    return result;
}

} // namespace

History::History(Store& store, Capacity capacity, SpikePolicy policy)
    : store_(store), capacity_(std::move(capacity)), policy_(policy), windows_(store.database(), capacity_.key),
      summaries_(store.database(), capacity_.key), lifecycle_(Lifecycle::load(store, capacity_, policy)) {}

const std::shared_ptr<const OperationNames>& History::names() const {
    if (!names_)
        names_ = std::make_shared<const OperationNames>(store_.database(), capacity_.key);
    return names_;
}

const std::shared_ptr<const ConsumerDirectory>& History::sharedDirectory(Dimension by) const {
    const auto kept = [this](Dimension dimension, const ConsumerDirectory* workspaces) -> auto& {
        std::shared_ptr<const ConsumerDirectory>& directory = directories_[dimension];
        if (!directory)
            directory = std::make_shared<const ConsumerDirectory>(*this, dimension, workspaces);
        return directory;
    };
    return kept(by, by == Dimension::Item ? kept(Dimension::Workspace, nullptr).get() : nullptr);
}

void History::forgetNames() {
    names_.reset();
    directories_.clear();
}

std::vector<StateChange> History::stateChanges() const {
    return StateTable(store_.database(), capacity_.key).changes();
}

std::vector<Note> History::notesIn(TimeRange range) const {
    std::vector<Note> notes = NoteTable(store_.database()).of(capacity_.id);
    std::erase_if(notes, [&](const Note& note) { return !note.range().overlaps(range); });
    return notes;
}

std::optional<History> History::ofCapacity(const QString& id) const {
    const std::vector<Capacity> all = store_.capacities();
    const auto other = std::ranges::find(all, id, &Capacity::id);
    return other != all.end() ? std::make_optional<History>(store_, *other, policy_) : std::nullopt;
}

void History::forEachRow(TimeRange range, const std::function<void(const SeriesRow&)>& visit) const {
    std::span<const SeriesRow> deferred = lifecycle_.deferredIn(range);
    std::span<const StageRun> stages = lifecycle_.stagesIn(range);
    const auto visitWindow = [&](const Window& window) {
        if (!deferred.empty() && deferred.front().window.start == window.start) {
            visit(deferred.front());
            deferred = deferred.subspan(1);
            return;
        }
        while (!stages.empty() && stages.front().range.end <= window.start)
            stages = stages.subspan(1);
        visit({window, stages.empty() ? Stage::Unknown : stages.front().stage});
    };
    windows_.forEachWindow(range, visitWindow);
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
    windows_.forEachWindow(range, [&](const Window& window) {
        Aggregate one;
        one.presence = Presence::of(window);
        if (lifecycle_.deferredIn(TimeRange::of(window.start)).empty())
            one.addFigures(window);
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

void History::complete(Aggregate& values, TimeRange range) const {
    for (const SeriesRow& row : lifecycle_.deferredIn(range)) {
        if (counts(row))
            values.addFigures(row.window);
    }
    for (const StageRun& run : lifecycle_.stagesIn(range))
        values.addStage(run.stage, run.range.within(range).length());
}

Aggregate History::aggregate(TimeRange range) const {
    Aggregate total;
    appendBuckets(kWidestLevel, range.within(capacity_.span), total);
    complete(total, range);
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
    for (Aggregate& column : columns)
        complete(column, {column.presence.first, column.presence.last + kOneTimepoint});
    return columns;
}

void History::forEachUtilization(TimeRange range, const std::function<void(std::span<const double>)>& visit) const {
    std::vector<double> unsummarizedPct;
    const auto add = [&](const SeriesRow& row) {
        if (counts(row) && isAveraged(row.window))
            unsummarizedPct.push_back(row.window.utilizationPct());
    };
    const TimeRange days = range.shrunkTo(kTimepointsPerDay);
    forEachRow({range.start, days.start}, add);
    forEachRow({days.end, range.end}, add);
    std::ranges::for_each(lifecycle_.deferredIn(days), add);
    visit(unsummarizedPct);
    if (!days.empty())
        summaries_.forEachDaysUtilizations(days, visit);
}

double History::loadShareOf(const SeriesRow& row) const {
    if (row.spike != Spike::Pause)
        return 1;
    const Pause& pause = lifecycle_.pausesIn(TimeRange::of(row.window.start)).front();
    return pause.billCuMs > 0 ? pause.bookedCuMs / pause.billCuMs : 0;
}

double History::loadCuMs(TimeRange range) const {
    Aggregate summarized;
    appendBuckets(kWidestLevel, range.within(capacity_.span), summarized);
    double cuMs = summarized.usedCuMs;
    for (const SeriesRow& row : lifecycle_.deferredIn(range))
        cuMs += row.window.usedCuMs * loadShareOf(row);
    for (const Pause& pause : lifecycle_.pausesIn(range)) {
        if (pause.evidence != Pause::Evidence::Spike)
            cuMs += knownOr(pause.bookedCuMs, 0);
    }
    return cuMs;
}

Breakdown History::workloads(TimeRange range) const {
    return sumWorkloads(range, [this](const SeriesRow& row) { return counts(row) ? 1 : 0; });
}

Breakdown History::workloadLoads(TimeRange range) const {
    return sumWorkloads(range, [this](const SeriesRow& row) { return loadShareOf(row); });
}

Breakdown History::sumWorkloads(TimeRange range, const std::function<double(const SeriesRow&)>& shareOfDeferred) const {
    WorkloadTotals totals;
    const auto addWindows = [&](TimeRange part) {
        for (const WindowRecord& record : windows_.records(part)) {
            if (lifecycle_.deferredIn(TimeRange::of(record.window.start)).empty())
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
    for (const SeriesRow& row : lifecycle_.deferredIn(range)) {
        for (const WindowRecord& record : windows_.records(TimeRange::of(row.window.start)))
            totals.add(scaled(record.breakdown, shareOfDeferred(row)));
    }
    return totals.packed();
}

std::vector<SeriesRow> History::spikesIn(TimeRange range) const {
    std::vector<SeriesRow> spikes;
    std::ranges::copy_if(lifecycle_.deferredIn(range), std::back_inserter(spikes), &SeriesRow::isPauseSpike);
    return spikes;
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
    for (const PauseGap& pause : lifecycle_.pauseGapsIn(gap.range)) {
        const TimeRange explained = pause.gap.range.within(gap.range);
        add({{gap.range.start, explained.start}, gap.kind});
        add({explained, pause.gap.kind});
        gap.range.start = explained.end;
    }
    add(gap);
}

} // namespace headroom
