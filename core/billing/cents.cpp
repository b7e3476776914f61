#include "core/billing/cents.h"

#include <algorithm>
#include <numeric>

namespace headroom {

std::vector<double> roundedToAddUp(std::span<const double> amounts, double total) {
    std::vector<double> cents;
    cents.reserve(amounts.size());
    for (const double amount : amounts)
        cents.push_back(std::max(0.0, std::floor(amount * kCentsPerUnit)));

    std::vector<std::size_t> order(amounts.size());
    std::ranges::iota(order, std::size_t{0});
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t place) { return amounts[place] * kCentsPerUnit - cents[place]; });
    double missingCents = std::round(total * kCentsPerUnit) - std::reduce(cents.begin(), cents.end());
    for (const std::size_t place : order) {
        if (missingCents <= 0)
            break;
        ++cents[place];
        --missingCents;
    }
    for (double& each : cents)
        each /= kCentsPerUnit;
    return cents;
}

} // namespace headroom
