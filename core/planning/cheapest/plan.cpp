#include "core/planning/cheapest/plan.h"

namespace headroom {

MonthlyCost MonthlyCost::ofSizes(const WeeklyCu& sizes, const PaidCu& paid, double newCu, const Prices& prices) {
    WeeklyCu uncovered{};
    std::ranges::transform(sizes, uncovered.begin(), [&](double cu) { return std::max(0.0, cu - paid.cu - newCu); });
    return {.reserved = paid.monthlyCost + (newCu > 0 ? newCu * kHoursPerMonth * prices.reservedPerCuHour() : 0),
            .payAsYouGo = meanCuOf(uncovered) * kHoursPerMonth * prices.perCuHour};
}

double cuWorthReserving(const WeeklyCu& sizes, double paidCu, const Prices& prices) {
    constexpr double kRoundingCu = 1e-6;
    const auto breakEvenHours = static_cast<std::size_t>(kHoursInWeek * (1 - prices.reservedDiscountPct / 100));
    if (breakEvenHours >= sizes.size() || prices.perCuHour == 0)
        return 0;
    WeeklyCu largestFirst = sizes;
    std::ranges::nth_element(largestFirst, std::next(largestFirst.begin(), static_cast<std::ptrdiff_t>(breakEvenHours)),
                             std::greater());
    return std::max(0.0, std::floor(largestFirst[breakEvenHours] - paidCu + kRoundingCu));
}

double Plan::overageLimitCuMs() const {
    constexpr double kWithMargin = 1.25;
    return cuMsOfHours(std::max(1.0, std::ceil(kWithMargin * toCuHours(outcome.peakDayOverageCuMs))));
}

} // namespace headroom
