#pragma once

#include "core/history/consumer.h"
#include "core/history/history.h"

namespace headroom {

struct Ranking {
    struct Entry {
        Consumer consumer;
        double cuMs = 0;
    };

    /// How much of it comes from daily totals.
    struct TotalsUse {
        int days = 0;
        int fortnights = 0;
        bool leavesOutFortnight = false;
        /// The time that is ranked by smoothed load instead, and the time that has neither totals nor timepoints.
        Timepoints smoothed{};
        Timepoints withoutData{};

        bool any() const { return days + fortnights > 0; }
    };

    TimeRange range;
    bool mayUseTotals = false;
    TotalsUse totals;
    /// Largest first.
    std::vector<Entry> entries;
    /// What the windows used that no entry explains.
    double restCuMs = 0;
    /// The entries and the rest.
    double totalCuMs = 0;
};

/// The billable smoothed load that fell in a range. What a pause found still booked counts in its timepoint, whether
/// spikes are hidden or not. Whole days come from stored sums.
Ranking rankConsumers(const History& history, TimeRange range, Dimension by, const std::stop_token& stop = {});

/// The same, but by daily totals on the days that need them. Those days count whole, so the range may move. An
/// operation belongs to the day on which its smoothing starts, and counts there only if that day's totals lack its
/// item.
Ranking rankWithTotals(const History& history, TimeRange range, Dimension by, const std::stop_token& stop = {});

/// The same for one workspace's load, by any dimension but the workload.
Ranking rankWithin(const History& history, TimeRange range, Dimension by, const Consumer& workspace);
/// The ranking of the period of equal length before another's, if that is covered well enough to compare with.
std::optional<Ranking> rankingBefore(const History& history, const Ranking& ranking, Dimension by,
                                     const std::stop_token& stop = {});

/// The time that a ranking of everything covers: the windows, the operations and the daily totals. Where recorded
/// windows end with the operations, what is booked beyond them is left out, so that the ranking adds up to the recorded
/// usage.
TimeRange spanOfAllLoad(const History& history);

/// A consumer's billable load, as the charts show it, in each of `parts`, which are in time order and do not overlap.
/// It is unknown on days that only daily totals account for.
std::vector<double> loadCuMsOf(const History& history, const Consumer& consumer, std::span<const TimeRange> parts,
                               const std::stop_token& stop);

/// The same for several items, workspaces, operations or users, all of one dimension, in one reading.
std::vector<std::vector<double>> loadsCuMsOf(const History& history, std::span<const Consumer> consumers,
                                             std::span<const TimeRange> parts, const std::stop_token& stop);

/// What an operation's smoothing puts into a range. A pause ends that.
double loadCuMsIn(const History& history, const Charge& charge, TimeRange range);

} // namespace headroom
