#pragma once

#include "core/planning/cheapest/schedule.h"
#include "core/planning/sizing.h"

namespace headroom {

/// How a load fares under a plan, in the known time of its range.
struct PlanOutcome {
    /// While it runs.
    Timepoints judged{};
    Timepoints delayed{};
    Timepoints rejecting{};
    double pauseBillsCuMs = 0;
    double overageCuMs = 0;
    /// The most that overage billed in a day and an hour, with what is still to come.
    double peakDayOverageCuMs = 0;
    /// The least that it would bill after the range, for work that is booked by then.
    double unbilledOverageCuMs = 0;

    Timepoints throttled() const { return delayed + rejecting; }
    bool fits(const SizingTerms& terms) const {
        return terms.allows(minutesOf(rejecting), knownOr(percentOf(delayed.count(), judged.count()), 0));
    }
};

/// What the capacity is set to.
struct PlanSettings {
    Schedule schedule;
    /// Without a limit.
    bool paidOverage = false;
};

/// Plays one load through the ledger under many plans. It passes over each hour in which nothing can happen.
class PlanPlayer {
public:
    using RowVisitor = std::function<void(const SeriesRow&)>;
    /// Asked after each hour in which something happened.
    using GiveUp = std::function<bool(const PlanOutcome&)>;

    /// `load` has no recorded pauses. It and `hours`, which cover it, must outlive the player.
    PlanPlayer(const LoadSeries& load, std::span<const ClockHour> hours);

    const LoadSeries& load() const { return load_; }
    std::span<const ClockHour> hours() const { return hours_; }

    /// Nothing if it was given up.
    std::optional<PlanOutcome> tryOut(const PlanSettings& settings, const GiveUp& giveUp) const;
    /// `visit` gets the known timepoints of the range that Fabric would have reported.
    PlanOutcome play(const PlanSettings& settings, const RowVisitor& visit = {}) const;
    /// For each of `hours`: whether its load ever passes the budget of the schedule's usual size.
    std::vector<bool> hoursOverBudget(const Schedule& schedule) const;

private:
    class Run;

    struct HourFacts {
        double peakCuMs = 0;
        float cappedAtCu = 0;
        /// Within the range.
        Timepoints known{};
    };

    const BackgroundCosts& jobs() const;

    const LoadSeries& load_;
    std::span<const ClockHour> hours_;
    std::vector<HourFacts> facts_;
    /// Only a pause needs them.
    mutable std::optional<BackgroundCosts> jobs_;
};

} // namespace headroom
