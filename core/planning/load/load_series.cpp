#include "core/planning/load/load_series.h"

#include "core/model/prices.h"

#include <ranges>

namespace headroom {
namespace {

/// The cost of work as it arrives. Lost time hides arrivals, so there the smoothed usage of known time stands for it.
template <class Step, class InteractiveOf>
double monthlyCostCuMs(const LoadSeries& load, std::span<const Step> steps, InteractiveOf interactiveOf) {
    constexpr double kNearlyAll = 0.99;
    const Timepoints known = load.knownTime();
    const bool isWhole = known.count() >= kNearlyAll * load.range.length().count();
    double cuMs = 0;
    for (std::size_t place = load.placeOf(load.range.start); place < steps.size(); ++place) {
        const Step& step = steps[place];
        if (isWhole || load.steps[place].isKnown)
            cuMs += std::invoke(interactiveOf, step) + (isWhole ? step.arrivedCuMs : step.backgroundCuMs);
    }
    return cuMs * kHoursPerMonth / hoursOf(isWhole ? load.range.length() : known);
}

/// Gives `add` the load that each pause took from each later step.
template <class Add>
void forEachTailOfPause(const BackgroundCosts& costs, const LoadSeries& load, Add add) {
    std::size_t earlierEnd = 0;
    for (const std::size_t pause : load.pauses) {
        const std::size_t end = pause + 1;
        for (std::size_t at = end; at < std::min(load.steps.size(), pause + kTimepointsPerDay.count()); ++at)
            add(at, costs.loadOfJobsBefore(end, at).without(costs.loadOfJobsBefore(earlierEnd, at)));
        earlierEnd = end;
    }
}

template <class Step>
void copySteps(std::vector<Step>& steps, std::size_t from, std::size_t count, std::size_t to) {
    std::ranges::copy(std::span(steps).subspan(from, count), std::span(steps).subspan(to, count).begin());
}

} // namespace

LoadSeries LoadSeries::over(Timepoint start, TimeRange range) {
    LoadSeries load{.start = start, .range = range};
    load.steps.resize(load.placeOf(range.end));
    return load;
}

std::span<const LoadStep> LoadSeries::stepsIn(TimeRange time) const {
    time = time.within({start, range.end});
    if (time.empty())
        return {};
    return std::span(steps).subspan(placeOf(time.start), static_cast<std::size_t>(time.length().count()));
}

Timepoints LoadSeries::knownTime() const {
    return Timepoints(std::ranges::count(stepsIn(range), true, &LoadStep::isKnown));
}

double LoadSeries::monthlyCuMsOf(const CategoryLoad& category) const {
    return monthlyCostCuMs<CategoryLoad::Step>(*this, category.steps, &CategoryLoad::Step::interactiveCuMs);
}

double LoadSeries::monthlyCuMs() const {
    return monthlyCostCuMs<LoadStep>(*this, steps, &LoadStep::interactiveCuMs);
}

void LoadSeries::undoPauses() {
    if (pauses.empty())
        return;
    forEachTailOfPause(backgroundCosts(), *this, [this](std::size_t at, const Load& tail) {
        steps[at].load = steps[at].load + tail;
        steps[at].backgroundCuMs += tail.usedCuMs;
    });
    for (CategoryLoad& category : categories) {
        const BackgroundCosts costs(category.steps | std::views::transform(&CategoryLoad::Step::arrivedCuMs));
        forEachTailOfPause(costs, *this, [&](std::size_t at, const Load& tail) {
            category.steps[at].backgroundCuMs += static_cast<float>(tail.usedCuMs);
        });
    }
    pauses.clear();
}

void LoadSeries::add(const LoadSeries& other) {
    for (auto&& [step, more] : std::views::zip(steps, other.steps)) {
        step.load = step.load + more.load;
        step.backgroundCuMs += more.backgroundCuMs;
        step.arrivedCuMs += more.arrivedCuMs;
        step.isKnown = step.isKnown && more.isKnown;
        step.hasWork = step.hasWork || more.hasWork;
        step.cappedAtCu = std::max(step.cappedAtCu, more.cappedAtCu);
    }
    opening.debtCuMs += other.opening.debtCuMs;
    opening.recordedCu += other.opening.recordedCu;

    if (other.categories.empty())
        categories.clear();
    if (!isKnown(other.multipleOfAll))
        multipleOfAll = kUnknown;
    for (auto&& [category, same] : std::views::zip(categories, other.categories)) {
        for (auto&& [step, more] : std::views::zip(category.steps, same.steps)) {
            step.backgroundCuMs += more.backgroundCuMs;
            step.interactiveCuMs += more.interactiveCuMs;
            step.arrivedCuMs += more.arrivedCuMs;
        }
    }
}

void LoadSeries::subtract(const LoadSeries& part) {
    for (auto&& [step, less] : std::views::zip(steps, part.steps)) {
        step.load = step.load.without(less.load);
        if (less.load.usedCuMs > 0)
            step.cappedAtCu = 0;
        step.backgroundCuMs = std::clamp(step.backgroundCuMs - less.backgroundCuMs, 0.0, step.load.usedCuMs);
        step.arrivedCuMs = std::max(0.0, step.arrivedCuMs - less.arrivedCuMs);
    }
    categories.clear();
    multipleOfAll = kUnknown;
}

void LoadSeries::copyOver(TimeRange time, Timepoints shift) {
    const auto count = static_cast<std::size_t>(time.length().count());
    copySteps(steps, placeOf(time.start + shift), count, placeOf(time.start));
    for (CategoryLoad& category : categories)
        copySteps(category.steps, placeOf(time.start + shift), count, placeOf(time.start));
}

LoadSeries LoadSeries::without(std::span<const CategoryLoad* const> moved) const {
    LoadSeries kept{.start = start, .range = range, .steps = steps, .opening = opening};
    for (const CategoryLoad* category : moved) {
        for (auto&& [step, less] : std::views::zip(kept.steps, category->steps)) {
            if (less.backgroundCuMs + less.interactiveCuMs > 0)
                step.cappedAtCu = 0;
            const double interactiveCuMs = std::max(0.0, step.interactiveCuMs() - less.interactiveCuMs);
            step.backgroundCuMs = std::max(0.0, step.backgroundCuMs - less.backgroundCuMs);
            step.arrivedCuMs = std::max(0.0, step.arrivedCuMs - less.arrivedCuMs);
            step.load.usedCuMs = step.backgroundCuMs + interactiveCuMs;
        }
    }

    // The record has no bookings by workload. Queries keep their share, and for the shorter lines no job runs out.
    const BackgroundCosts allJobs = backgroundCosts();
    const BackgroundCosts keptJobs = kept.backgroundCosts();
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const LoadStep& whole = steps[at];
        LoadStep& step = kept.steps[at];
        const bool hasQueries = whole.interactiveCuMs() > 0 && step.interactiveCuMs() > 0;
        const double queryShare = hasQueries ? step.interactiveCuMs() / whole.interactiveCuMs() : 0;
        const Load ofAllJobs = hasQueries ? allJobs.loadOfJobsBefore(at + 1, at) : Load();
        double ofQueriesCuMs = 0;
        for (const std::size_t line : {kDelayLine, kInteractiveRejectionLine}) {
            const double horizon = kLineHorizons[line].count();
            const double ofJobsCuMs = std::min(ofAllJobs.bookedCuMs[line], horizon * whole.backgroundCuMs);
            ofQueriesCuMs = queryShare * std::max(0.0, whole.load.bookedCuMs[line] - ofJobsCuMs);
            step.load.bookedCuMs[line] =
                std::min(whole.load.bookedCuMs[line], horizon * step.backgroundCuMs + ofQueriesCuMs);
        }
        const double ofKeptJobsCuMs = keptJobs.loadOfJobsBefore(at + 1, at).bookedCuMs.back();
        const double mostCuMs = std::min(whole.load.bookedCuMs.back(), kTimepointsPerDay.count() * step.load.usedCuMs);
        step.load.bookedCuMs.back() = std::min(ofKeptJobsCuMs + ofQueriesCuMs, mostCuMs);
    }
    return kept;
}

} // namespace headroom
