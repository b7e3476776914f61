#pragma once

#include "core/history/landmarks.h"
#include "core/storage/charge_table.h"
#include "core/storage/summary_table.h"
#include "core/storage/window_table.h"

#include <any>
#include <map>
#include <typeindex>

namespace headroom {

/// One capacity's history under one pause-spike policy: stored summaries and windows, joined with what is only decided
/// at query time. It holds for one state of the store: use it inside a Snapshot, and make a new one after a change.
class History {
public:
    History(Store& store, Capacity capacity, SpikePolicy policy);

    Store& store() const { return store_; }
    const Capacity& capacity() const { return capacity_; }
    SpikePolicy policy() const { return policy_; }
    const Landmarks& landmarks() const { return landmarks_; }
    const WindowTable& windows() const { return windows_; }

    ChargeTable charges() const { return {store_.database(), capacity_.key}; }
    /// Read on first use.
    const OperationNames& names() const;

    /// Where a query keeps what it has worked out from this history: one `Memo` of each type, made on first use.
    template <class Memo>
    Memo& memo() const {
        std::any& kept = memos_[typeid(Memo)];
        return kept.has_value() ? std::any_cast<Memo&>(kept) : kept.emplace<Memo>();
    }

    /// Whether a row's figures count in charts, averages and peaks.
    bool counts(const SeriesRow& row) const { return !(row.pauseSpike && policy_.hide); }

    /// Every window in time order, pause spikes included.
    void forEachRow(TimeRange range, const std::function<void(const SeriesRow&)>& visit) const;
    std::optional<SeriesRow> rowAt(Timepoint timepoint) const;

    /// Exact for any range, from a few summaries and at most 18 windows.
    Aggregate aggregate(TimeRange range) const;
    /// One for each `width` of `range` that holds a window, in time order. `range` is aligned to `width`, and is read
    /// from the widest buckets that divide it.
    std::vector<Aggregate> aggregatesBy(Timepoints width, TimeRange range) const;
    Breakdown workloads(TimeRange range) const;

    /// The pause spikes in a range, hidden or not.
    std::vector<SeriesRow> spikesIn(TimeRange range) const;
    /// The last window has no later neighbour, so without a pause event a job that has just landed looks like a spike.
    bool endsInUnconfirmedPause() const;
    /// What the time just before `timepoint` makes of a gap there, pauses aside.
    GapKind gapKindAt(Timepoint timepoint) const;
    /// Splits time without windows by kind.
    void explainGap(Gap gap, std::vector<Gap>& parts) const;

private:
    /// Buckets in time order, without the figures of the spike candidates. `level` -1 is the windows themselves.
    void forEachBucket(int level, TimeRange range, const std::function<void(const Aggregate&)>& visit) const;
    void appendBuckets(int level, TimeRange range, Aggregate& total) const;

    Store& store_;
    Capacity capacity_;
    SpikePolicy policy_;
    WindowTable windows_;
    SummaryTable summaries_;
    Landmarks landmarks_;
    mutable std::optional<OperationNames> names_;
    mutable std::map<std::type_index, std::any> memos_;
};

QString unconfirmedPauseNote();

} // namespace headroom
