#include "core/planning/load/category_split.h"

#include "core/model/on_demand.h"

#include <map>
#include <ranges>

namespace headroom {

CategoryChoice CategoryChoice::of(std::span<const History* const> histories, TimeRange range) {
    constexpr std::size_t kMostCategories = 4;
    constexpr double kLeastShare = 0.01;
    constexpr double kNearlyAll = 0.999;
    struct Sums {
        CategoryLoad load;
        double cuMs = 0;
        double pricedCuMs = 0;
    };

    WorkloadTotals totals;
    double allCuMs = 0;
    for (const History* history : histories) {
        totals.add(history->workloadLoads(range));
        allCuMs += history->loadCuMs(range);
    }
    CategoryChoice choice;
    std::map<std::string_view, Sums> byCategory;
    Sums movable;
    totals.packed().forEach([&](const Breakdown::Entry& entry) {
        const std::optional<OnDemandOffer> offer = onDemandOfferFor(entry.code);
        if (!offer || entry.usage.billable() == 0)
            return;
        choice.workloads.emplace_back(entry.code);
        Sums& sums = byCategory[offer->category];
        sums.load.category = offer->category;
        sums.load.workloads.emplace_back(entry.code);
        for (Sums* each : {&sums, &movable}) {
            each->cuMs += entry.usage.billable();
            each->pricedCuMs += entry.usage.billable() * offer->multiple;
        }
    });
    if (movable.cuMs > 0 && movable.cuMs >= kNearlyAll * allCuMs)
        choice.multipleOfAll = movable.pricedCuMs / movable.cuMs;

    std::vector<Sums> largestFirst(std::from_range, byCategory | std::views::values);
    std::ranges::stable_sort(largestFirst, std::greater(), &Sums::cuMs);
    for (Sums& sums : largestFirst | std::views::take(kMostCategories)) {
        sums.load.multiple = sums.pricedCuMs / sums.cuMs;
        if (sums.cuMs >= kLeastShare * allCuMs)
            choice.worthMoving.push_back(std::move(sums.load));
    }
    return choice;
}

CategorySplitter::CategorySplitter(LoadSeries& load)
    : load_(load), backgroundShares_(load.categories.size()), interactiveShares_(load.categories.size()) {
    for (std::size_t place = 0; CategoryLoad& category : load.categories) {
        category.steps.resize(load.steps.size());
        for (const std::string& code : category.workloads)
            categoryOfSlot_.at(placeOfWorkload(code).value()) = place;
        ++place;
    }
}

void CategorySplitter::takeShares(const Breakdown& breakdown) {
    std::ranges::fill(backgroundShares_, 0);
    std::ranges::fill(interactiveShares_, 0);
    UsageCuMs all;
    breakdown.forEach([&](const Breakdown::Entry& entry) {
        all += entry.usage;
        if (const std::optional<std::size_t> category = categoryOfSlot_[entry.slot]) {
            backgroundShares_[*category] += entry.usage[UsageKind::Background];
            interactiveShares_[*category] += entry.usage[UsageKind::Interactive];
        }
    });
    for (double& share : backgroundShares_)
        share = share > 0 ? share / all[UsageKind::Background] : 0;
    for (double& share : interactiveShares_)
        share = share > 0 ? share / all[UsageKind::Interactive] : 0;
}

void CategorySplitter::split(std::size_t place, const Breakdown* breakdown) {
    if (breakdown != nullptr && !breakdown->empty())
        takeShares(*breakdown);
    const LoadStep& step = load_.steps[place];
    for (std::size_t category = 0; category < load_.categories.size(); ++category)
        load_.categories[category].steps[place] = {
            .backgroundCuMs = static_cast<float>(backgroundShares_[category] * step.backgroundCuMs),
            .interactiveCuMs = static_cast<float>(interactiveShares_[category] * step.interactiveCuMs())};
    if (step.arrivedCuMs > 0)
        splitArrival(place);
}

void CategorySplitter::splitArrival(std::size_t place) {
    constexpr std::size_t kDay = kTimepointsPerDay.count();
    const bool followsPause = !load_.pauses.empty() && load_.pauses.back() + 1 == place;
    const bool mayReplaceJob = place >= kDay && (load_.pauses.empty() || load_.pauses.back() + kDay < place);
    const auto shownCuMsOf = [&](const auto& steps) {
        const double beforeCuMs = place > 0 && !followsPause ? steps[place - 1].backgroundCuMs : 0;
        const double ranOutCuMs = mayReplaceJob ? steps[place - kDay].arrivedCuMs : 0;
        return (steps[place].backgroundCuMs - beforeCuMs) * kDay + ranOutCuMs;
    };

    double ofOthersCuMs = shownCuMsOf(load_.steps);
    double shownCuMs = 0;
    for (const CategoryLoad& category : load_.categories) {
        ofOthersCuMs -= shownCuMsOf(category.steps);
        shownCuMs += std::max(0.0, shownCuMsOf(category.steps));
    }
    shownCuMs += std::max(0.0, ofOthersCuMs);

    const double arrivedCuMs = load_.steps[place].arrivedCuMs;
    const double scale = shownCuMs > arrivedCuMs ? arrivedCuMs / shownCuMs : 1;
    const double unshownCuMs = arrivedCuMs - scale * shownCuMs;
    for (auto&& [category, share] : std::views::zip(load_.categories, backgroundShares_)) {
        const double cuMs = scale * std::max(0.0, shownCuMsOf(category.steps)) + share * unshownCuMs;
        category.steps[place].arrivedCuMs = static_cast<float>(cuMs);
    }
}

} // namespace headroom
