#pragma once

#include "core/model/prices.h"
#include "core/planning/load/background_costs.h"
#include "core/planning/replay.h"

#include <ranges>

namespace headroom {

/// What was asked of a capacity in one timepoint, with what it takes to pause or split it.
struct LoadStep {
    Load load;
    /// The background part of the usage, and the whole cost of the background jobs that arrived.
    double backgroundCuMs = 0;
    double arrivedCuMs = 0;
    /// Time that is not known moves the debt, but is not judged.
    bool isKnown = false;
    /// Whether anyone started, ran or finished something.
    bool hasWork = false;
    /// The recorded size, if that was full and rejected work. More was asked then than `load` shows.
    float cappedAtCu = 0;

    double interactiveCuMs() const { return std::max(0.0, load.usedCuMs - backgroundCuMs); }
};

/// The part of a load that one on-demand category would take.
struct CategoryLoad {
    struct Step {
        float backgroundCuMs = 0;
        float interactiveCuMs = 0;
        float arrivedCuMs = 0;
    };

    std::string_view category;
    /// The codes of those of its workloads that have load.
    std::vector<std::string> workloads{};
    /// Of the CU-hour price, averaged over those.
    double multiple = 1;
    std::vector<Step> steps{};
};

/// A range's load in memory, to be played many times.
struct LoadSeries {
    /// Of the first step. Those before `range` are played so that it starts with its bookings and debt.
    Timepoint start;
    TimeRange range;
    std::vector<LoadStep> steps{};
    SizeReplay::Opening opening{};
    /// The places of the steps after which a recorded pause took all that was booked.
    std::vector<std::size_t> pauses{};
    /// The largest that are worth moving.
    std::vector<CategoryLoad> categories{};
    /// The average multiple of all the load on demand; unknown unless all of it could be.
    double multipleOfAll = kUnknown;
    /// The codes of the workloads that could.
    std::vector<std::string> workloads{};

    /// Nothing known is booked in it.
    static LoadSeries over(Timepoint start, TimeRange range);

    std::size_t placeOf(Timepoint at) const { return static_cast<std::size_t>((at - start).count()); }
    const LoadStep& at(Timepoint timepoint) const { return steps[placeOf(timepoint)]; }
    std::span<const LoadStep> stepsIn(TimeRange time) const;
    /// Of `range`.
    Timepoints knownTime() const;
    /// How often that fits in a month.
    double timesInMonth() const { return kHoursPerMonth / hoursOf(std::max(knownTime(), kOneTimepoint)); }
    BackgroundCosts backgroundCosts() const {
        return BackgroundCosts(steps | std::views::transform(&LoadStep::arrivedCuMs));
    }

    /// What on-demand billing would count in a month: of one category, or of all the load.
    double monthlyCuMsOf(const CategoryLoad& category) const;
    double monthlyCuMs() const;

    /// Lets the work that recorded pauses billed be smoothed as it would have been without them.
    void undoPauses();
    /// These take a series over the same time. One that is added has the same categories, or this has none after.
    void add(const LoadSeries& other);
    void subtract(const LoadSeries& part);
    /// Replaces a time with the one `shift` later.
    void copyOver(TimeRange time, Timepoints shift);

    /// The steps alone, without the load of some of its categories.
    LoadSeries without(std::span<const CategoryLoad* const> moved) const;
};

} // namespace headroom
