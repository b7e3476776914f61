#pragma once

#include "core/history/consumer.h"
#include "core/history/lifecycle.h"
#include "core/model/note.h"
#include "core/storage/listed_names.h"
#include "core/storage/on_demand_table.h"
#include "core/storage/operations/charge_table.h"
#include "core/storage/operations/daily_sums.h"
#include "core/storage/operations/shelf_table.h"
#include "core/storage/summary_table.h"
#include "core/storage/totals/total_table.h"
#include "core/storage/window_table.h"

#include <map>
#include <memory>

namespace headroom {

class ConsumerDirectory;
struct ReplayCache;

/// One capacity's history under one pause-spike policy: stored summaries and windows, joined with what is only decided
/// at query time. It holds for one state of the store: use it inside a Snapshot, and make a new one after a change.
class History {
public:
    History(Store& store, Capacity capacity, SpikePolicy policy);

    Store& store() const { return store_; }
    const Capacity& capacity() const { return capacity_; }
    SpikePolicy policy() const { return policy_; }
    const Lifecycle& lifecycle() const { return lifecycle_; }
    const WindowTable& windows() const { return windows_; }

    ChargeTable charges() const { return {store_.database(), capacity_.key}; }
    ShelfTable shelves() const { return {store_.database(), capacity_.key}; }
    DailySums dailySums() const { return {store_.database(), capacity_.key}; }
    TotalTable totals() const { return {store_.database(), capacity_.key}; }
    OnDemandTable onDemandSnapshots() const { return {store_.database(), capacity_.key}; }
    ListedNames listedNames() const { return ListedNames(store_.database()); }
    /// As recorded, in time order. The lifecycle has what they come to.
    std::vector<StateChange> stateChanges() const;
    /// Those that reach into a range, in time order.
    std::vector<Note> notesIn(TimeRange range) const;
    /// Another capacity's history in the same state of the store; nothing if it is not stored.
    std::optional<History> ofCapacity(const QString& id) const;

    /// These are read on first use. A result may keep them beyond the history.
    const std::shared_ptr<const OperationNames>& names() const;
    const std::shared_ptr<const ConsumerDirectory>& sharedDirectory(Dimension by) const;
    const ConsumerDirectory& directory(Dimension by) const { return *sharedDirectory(by); }
    /// Frees them until their next use.
    void forgetNames();
    /// What planning has replayed of this history. It is kept here because it holds exactly as long.
    std::shared_ptr<ReplayCache>& replayCache() const { return replayCache_; }

    /// Whether a row's figures count in charts, averages and peaks.
    bool counts(const SeriesRow& row) const { return !(row.isPauseSpike() && policy_.hide); }

    /// Every window in time order, pause spikes included.
    void forEachRow(TimeRange range, const std::function<void(const SeriesRow&)>& visit) const;
    std::optional<SeriesRow> rowAt(Timepoint timepoint) const;

    /// Exact for any range, from a few summaries and at most 18 windows.
    Aggregate aggregate(TimeRange range) const;
    /// One for each `width` of `range` that holds a window, in time order. `range` is aligned to `width`, and is read
    /// from the widest buckets that divide it.
    std::vector<Aggregate> aggregatesBy(Timepoints width, TimeRange range) const;
    /// The utilizations that `aggregate` averages, in percent, some at a time and in no order.
    void forEachUtilization(TimeRange range, const std::function<void(std::span<const double>)>& visit) const;
    /// The usage of a range by workload, as `aggregate` counts it.
    Breakdown workloads(TimeRange range) const;

    /// The billable load of a range: its usage, with each pause's bill counted only as the work that was still booked.
    /// The debt in a bill was usage of earlier windows. It is the same whether spikes are hidden or not.
    double loadCuMs(TimeRange range) const;
    /// That load, and the preview usage, by workload.
    Breakdown workloadLoads(TimeRange range) const;

    /// The pause spikes in a range, suspected or sure, and hidden or not.
    std::vector<SeriesRow> spikesIn(TimeRange range) const;
    /// What the time just before `timepoint` makes of a gap there, pauses aside.
    GapKind gapKindAt(Timepoint timepoint) const;
    /// Splits time without windows by kind.
    void explainGap(Gap gap, std::vector<Gap>& parts) const;

private:
    /// Buckets in time order, without stages, or the figures of deferred windows. Below the levels of kBucketWidths lie
    /// the windows themselves.
    void forEachBucket(int level, TimeRange range, const std::function<void(const Aggregate&)>& visit) const;
    void appendBuckets(int level, TimeRange range, Aggregate& total) const;
    /// Adds what the summaries leave out.
    void complete(Aggregate& values, TimeRange range) const;
    Breakdown sumWorkloads(TimeRange range, const std::function<double(const SeriesRow&)>& shareOfDeferred) const;
    /// The share of a deferred window's usage that is load.
    double loadShareOf(const SeriesRow& row) const;

    Store& store_;
    Capacity capacity_;
    SpikePolicy policy_;
    WindowTable windows_;
    SummaryTable summaries_;
    Lifecycle lifecycle_;
    mutable std::shared_ptr<const OperationNames> names_;
    mutable std::map<Dimension, std::shared_ptr<const ConsumerDirectory>> directories_;
    mutable std::shared_ptr<ReplayCache> replayCache_;
};

using HistorySource = std::function<const History&(const Capacity&)>;

} // namespace headroom
