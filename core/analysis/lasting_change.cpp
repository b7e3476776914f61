#include "core/analysis/lasting_change.h"

#include "core/analysis/median.h"

#include <array>
#include <cmath>
#include <optional>
#include <ranges>

namespace headroom {
namespace {

/// A level has at least this many days with runs.
constexpr std::size_t kFewestDaysInLevel = 5;
/// A level that ends sooner was a one-off.
constexpr std::chrono::days kShortestLevel{7};
/// A step must be there between this many days on either side, which slow growth is not.
constexpr std::size_t kDaysNearStep = 7;
constexpr double kLeastFactor = 1.4;
constexpr double kLeastFactorNearStep = 1.25;
constexpr double kLeastStandardErrors = 4.5;
constexpr double kOutlierDeviations = 3.5;
/// Costs that never vary are taken to vary this much, in the logarithm.
constexpr double kLeastNoise = 0.01;

/// The logarithm of a day's cost of a run, so that a doubling is the same step at any size.
struct Sample {
    Day day;
    double level = 0;
    double weight = 1;
};
using Samples = std::span<const Sample>;

double medianLevelOf(Samples samples) {
    return medianOf({std::from_range, samples | std::views::transform(&Sample::level)});
}

double weightOf(Samples samples) {
    return std::ranges::fold_left(samples | std::views::transform(&Sample::weight), 0.0, std::plus());
}

double meanLevelOf(Samples samples) {
    double sum = 0;
    for (const Sample& sample : samples)
        sum += sample.weight * sample.level;
    return sum / weightOf(samples);
}

/// The window is moved inward at the ends.
Samples around(Samples samples, std::size_t place, std::size_t reach) {
    const std::size_t count = std::min(2 * reach + 1, samples.size());
    return samples.subspan(std::min(place - std::min(place, reach), samples.size() - count), count);
}

/// The standard deviation, from the differences between neighbours, which a few steps do not disturb.
double noiseOf(Samples samples) {
    constexpr double kMedianDifferencePerDeviation = 0.954;
    std::vector<double> differences;
    for (const auto& [before, after] : samples | std::views::pairwise)
        differences.push_back(std::abs(after.level - before.level));
    return std::max(kLeastNoise, medianOf(differences) / kMedianDifferencePerDeviation);
}

/// A day with fewer runs than usual says less.
std::vector<Sample> samplesOf(std::span<const DailyRuns> days) {
    const double usualRuns = medianOf({std::from_range, days | std::views::transform(&DailyRuns::runs)});
    std::vector<Sample> samples;
    for (const DailyRuns& day : days)
        samples.push_back(
            {.day = day.day, .level = std::log(day.cuMs / day.runs), .weight = std::min(1.0, day.runs / usualRuns)});
    return samples;
}

/// Takes out what one weekday nearly always differs by, as with a full refresh on Sundays.
void removeWeeklyPattern(std::vector<Sample>& samples) {
    constexpr std::size_t kFewestWeeks = 3;
    constexpr double kLeastDeviations = 2;
    const auto weekdayOf = [](const Sample& sample) { return std::chrono::weekday(sample.day).c_encoding(); };
    std::array<std::vector<double>, 7> offsets;
    for (std::size_t place = 0; place < samples.size(); ++place)
        offsets.at(weekdayOf(samples[place]))
            .push_back(samples[place].level - medianLevelOf(around(samples, place, 3)));
    const double least = kLeastDeviations * noiseOf(samples);
    std::array<double, 7> usual{};
    for (auto&& [ofWeekday, offset] : std::views::zip(offsets, usual)) {
        if (ofWeekday.size() >= kFewestWeeks && std::abs(medianOf(ofWeekday)) > least)
            offset = medianOf(ofWeekday);
    }
    for (Sample& sample : samples)
        sample.level -= usual.at(weekdayOf(sample));
}

/// A running median keeps a step, and loses one or two odd days.
std::vector<Sample> withoutOutliers(Samples samples, double noise) {
    std::vector<Sample> kept(std::from_range, samples);
    for (std::size_t place = 0; place < samples.size(); ++place) {
        const double usual = medianLevelOf(around(samples, place, 2));
        if (std::abs(samples[place].level - usual) > kOutlierDeviations * noise)
            kept[place].level = usual;
    }
    return kept;
}

/// The place of the first sample after the step that fits best.
std::size_t bestStepIn(Samples samples) {
    const double mean = meanLevelOf(samples);
    const double allWeight = weightOf(samples);
    std::pair<double, std::size_t> best{-1, 0};
    double weight = 0;
    double excess = 0;
    for (std::size_t place = 1; place < samples.size(); ++place) {
        const Sample& before = samples[place - 1];
        weight += before.weight;
        excess += before.weight * (before.level - mean);
        best = std::max(best, {excess * excess / (weight * (allWeight - weight)), place});
    }
    return best.second;
}

double standardErrorsBetween(Samples before, Samples after, double noise) {
    const double error = noise * std::sqrt(1 / weightOf(before) + 1 / weightOf(after));
    return std::abs(meanLevelOf(after) - meanLevelOf(before)) / error;
}

/// Splits until no part has a step that noise could not have made.
std::vector<Samples> levelsOf(Samples all, double noise) {
    std::vector<Samples> levels;
    std::vector<Samples> open{all};
    while (!open.empty()) {
        const Samples part = open.back();
        open.pop_back();
        const std::size_t step = bestStepIn(part);
        if (step > 0 && standardErrorsBetween(part.first(step), part.subspan(step), noise) >= kLeastStandardErrors)
            open.insert(open.end(), {part.subspan(step), part.first(step)});
        else
            levels.push_back(part);
    }
    return levels;
}

bool isClearStep(Samples before, Samples after, double noise) {
    const double step = medianLevelOf(after) - medianLevelOf(before);
    const double nearStep = meanLevelOf(after.first(std::min(kDaysNearStep, after.size()))) -
                            meanLevelOf(before.last(std::min(kDaysNearStep, before.size())));
    return std::abs(step) >= std::log(kLeastFactor) &&
           std::copysign(1, step) * nearStep >= std::log(kLeastFactorNearStep) &&
           standardErrorsBetween(before, after, noise) >= kLeastStandardErrors;
}

/// Leaves out the short levels, and joins neighbours that do not clearly differ.
std::vector<std::vector<Sample>> lastingLevelsOf(std::span<const Samples> levels, double noise) {
    std::vector<std::vector<Sample>> lasting;
    for (const Samples& level : levels) {
        const bool goesOn = &level == &levels.back();
        const bool isLong = level.back().day - level.front().day + std::chrono::days(1) >= kShortestLevel;
        if (level.size() < kFewestDaysInLevel || !(isLong || goesOn))
            continue;
        if (lasting.empty() || isClearStep(lasting.back(), level, noise))
            lasting.emplace_back();
        lasting.back().append_range(level);
    }
    return lasting;
}

/// The first day of `after`. The day before counts if it lies between the levels, as when a change came at noon.
Day dayOfStep(Samples all, Samples before, Samples after, double noise) {
    const auto first = std::ranges::find(all, before.front().day, &Sample::day);
    const auto last = std::ranges::find(all, after.back().day, &Sample::day);
    const Samples both(first, last + 1);
    const double from = medianLevelOf(before);
    const double step = medianLevelOf(after) - from;
    // The place before which the samples are, in all, nearest to the old level.
    std::pair<double, std::size_t> best{-HUGE_VAL, 1};
    double evidence = 0;
    for (std::size_t place = 1; place < both.size(); ++place) {
        const double shareOfStep = (both[place - 1].level - from) / step;
        evidence += both[place - 1].weight * std::clamp(0.5 - shareOfStep, -0.5, 0.5);
        best = std::max(best, {evidence, place});
    }
    const Sample& eve = both[best.second - 1];
    const bool beganOnEve =
        std::copysign(1, step) * (eve.level - from) > kOutlierDeviations * noise / std::sqrt(eve.weight);
    return beganOnEve ? eve.day : both[best.second].day;
}

/// As it was recorded, with any weekly pattern.
double usualCostCuMs(std::span<const DailyRuns> days, Samples level) {
    std::vector<double> costsCuMs;
    for (const Sample& sample : level) {
        const DailyRuns& day = *std::ranges::lower_bound(days, sample.day, {}, &DailyRuns::day);
        costsCuMs.push_back(day.cuMs / day.runs);
    }
    return medianOf(costsCuMs);
}

} // namespace

std::vector<LastingChange> lastingChangesIn(std::span<const DailyRuns> days) {
    if (days.size() < 2 * kFewestDaysInLevel)
        return {};
    std::vector<Sample> samples = samplesOf(days);
    removeWeeklyPattern(samples);
    const double noise = noiseOf(samples);
    const std::vector<Sample> cleaned = withoutOutliers(samples, noise);
    const std::vector<std::vector<Sample>> levels = lastingLevelsOf(levelsOf(cleaned, noise), noise);
    std::vector<LastingChange> changes;
    for (const auto& [before, after] : levels | std::views::pairwise)
        changes.push_back({.day = dayOfStep(samples, before, after, noise),
                           .beforeCuMs = usualCostCuMs(days, before),
                           .afterCuMs = usualCostCuMs(days, after)});
    return changes;
}

} // namespace headroom
