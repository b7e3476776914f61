#include "core/planning/cheapest/one_offs.h"

#include "core/history/consumers.h"
#include "core/planning/cheapest/plan_search.h"

#include <map>
#include <ranges>

namespace headroom {
namespace {

constexpr std::size_t kMostOneOffs = 3;

/// From where the debt began to the last overload, for each spell of throttling on a size. Those within a day are one.
std::vector<TimeRange> overloadsOn(const PlanPlayer& player, double baseCu) {
    std::vector<TimeRange> overloads;
    Timepoint debtSince = player.load().range.start;
    player.play({.schedule = {.baseCu = baseCu}}, [&](const SeriesRow& row) {
        const Window& window = row.window;
        if (window.debtCuMs == 0)
            debtSince = window.start;
        if (!isThrottled(row.stage) || window.addCuMs == 0)
            return;
        if (overloads.empty() || debtSince > overloads.back().end + kTimepointsPerDay)
            overloads.push_back({debtSince, debtSince});
        overloads.back().end = window.start + kOneTimepoint;
    });
    return overloads;
}

/// A job is smoothed over a day, so it may have come a day before its overload, and last a day longer.
TimeRange withItsJobs(TimeRange overload, const LoadSeries& load) {
    return TimeRange{overload.start - kTimepointsPerDay, overload.end + kTimepointsPerDay}.within(
        {load.start, load.range.end});
}

bool areOneOffs(std::span<const TimeRange> overloads, const LoadSeries& load) {
    // One that the data ends in may be the new normal.
    if (overloads.empty() || overloads.size() > kMostOneOffs ||
        overloads.back().end + kTimepointsPerDay > load.range.end)
        return false;
    Timepoints affected{};
    for (const TimeRange overload : overloads)
        affected += withItsJobs(overload, load).length();
    const auto recurs = [](TimeRange one, TimeRange next) {
        const Timepoints apart = next.start - one.start;
        const bool isMonthly = apart >= std::chrono::days(27) && apart <= std::chrono::days(33);
        return isMonthly || std::chrono::abs(apart - std::chrono::weeks(1)) <= 12h;
    };
    return affected <= load.range.length() / 2 && std::ranges::adjacent_find(overloads, recurs) == overloads.end();
}

/// How far away calm days of the same length lie: whole weeks if possible, so that weekdays stay weekdays.
std::optional<Timepoints> shiftToCalmDays(TimeRange overload, std::span<const TimeRange> overloads,
                                          const LoadSeries& load) {
    const TimeRange days = withItsJobs(overload, load);
    for (const int distance : {7, 14, 21, 28, 3, 4, 5, 6, 8, 9, 10}) {
        for (const Timepoints shift : {-distance * kTimepointsPerDay, distance * kTimepointsPerDay}) {
            const TimeRange calm{days.start + shift, days.end + shift};
            const auto disturbs = [&](TimeRange other) { return withItsJobs(other, load).overlaps(calm); };
            const auto known = std::ranges::count(load.stepsIn(calm), true, &LoadStep::isKnown);
            const bool isRecorded =
                calm.within({load.start, load.range.end}) == calm && known > calm.length().count() * 9 / 10;
            if (isRecorded && std::ranges::none_of(overloads, disturbs))
                return shift;
        }
    }
    return std::nullopt;
}

/// An overload, and how far away the calm days lie that stand in for its own.
struct Replacement {
    TimeRange overload;
    Timepoints shift;
};

/// Empty unless all are one-offs, and have calm days.
std::vector<Replacement> replacementsOf(std::span<const TimeRange> overloads, const LoadSeries& load) {
    if (!areOneOffs(overloads, load))
        return {};
    std::vector<Replacement> replacements;
    for (const TimeRange overload : overloads) {
        const std::optional<Timepoints> shift = shiftToCalmDays(overload, overloads, load);
        if (!shift)
            return {};
        replacements.push_back({overload, *shift});
    }
    return replacements;
}

LoadSeries replaced(const LoadSeries& recorded, std::span<const Replacement> replacements) {
    LoadSeries load = recorded;
    for (const auto& [overload, shift] : replacements)
        load.copyOver(withItsJobs(overload, recorded), shift);
    return load;
}

/// Each consumer's load in a time, less that of the time `shift` later.
std::map<Consumer, double> excessesCuMs(const History& history, TimeRange time, Timepoints shift, Dimension by,
                                        const std::stop_token& stop) {
    std::map<Consumer, double> excesses;
    for (const auto& [consumer, cuMs] : rankConsumers(history, time, by, stop).entries)
        excesses[consumer] += cuMs;
    for (const auto& [consumer, cuMs] :
         rankConsumers(history, {time.start + shift, time.end + shift}, by, stop).entries)
        excesses[consumer] -= cuMs;
    return excesses;
}

OneOff oneOffAt(const History& history, TimeRange overload, Timepoints shift, const LoadSeries& load,
                const std::stop_token& stop) {
    const double excessCuMs =
        history.loadCuMs(overload) - history.loadCuMs({overload.start + shift, overload.end + shift});
    for (const Dimension by : {Dimension::Item, Dimension::Workload}) {
        const std::map<Consumer, double> excesses = excessesCuMs(history, overload, shift, by, stop);
        const auto largest = std::ranges::max_element(excesses, {}, [](const auto& each) { return each.second; });
        if (largest == excesses.end() || !(excessCuMs > 0 && largest->second >= excessCuMs / 2))
            continue;
        const double wholeCuMs = excessesCuMs(history, withItsJobs(overload, load), shift, by, stop)[largest->first];
        return {
            .range = overload, .cause = largest->first.detached(), .excessCuMs = std::max(wholeCuMs, largest->second)};
    }
    return {.range = overload, .excessCuMs = std::max(0.0, excessCuMs)};
}

} // namespace

std::optional<OneOffs> oneOffsDecidingSize(const History& history, const PlanPlayer& player, const SizingTerms& terms,
                                           double smallestCu, const std::stop_token& stop) {
    const LoadSeries& load = player.load();
    const std::optional<double> withCu = smallestFittingCu(player, terms);
    if (!withCu || load.range.length() < kShortestSureRange)
        return std::nullopt;

    std::vector<Replacement> replacements;
    double withoutCu = *withCu;
    while (withoutCu / 2 >= std::max(smallestCu, kFabricSizesCu.front())) {
        std::vector<Replacement> more = replacementsOf(overloadsOn(player, withoutCu / 2), load);
        if (more.empty())
            break;
        replacements = std::move(more);
        withoutCu /= 2;
    }
    // One that the tolerance allows decides nothing.
    for (std::size_t place = replacements.size(); place-- > 0;) {
        std::vector<Replacement> others = replacements;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(place));
        const LoadSeries withIt = replaced(load, others);
        if (PlanPlayer(withIt, player.hours()).play({.schedule = {.baseCu = withoutCu}}).fits(terms))
            replacements = others;
    }
    if (replacements.empty())
        return std::nullopt;

    OneOffs found{.all = {}, .withCu = *withCu, .withoutCu = withoutCu, .loadWithout = replaced(load, replacements)};
    for (const auto& [overload, shift] : replacements)
        found.all.push_back(oneOffAt(history, overload, shift, load, stop));
    return found;
}

} // namespace headroom
