#pragma once

#include "core/simulation/debt_account.h"

#include <ranges>
#include <vector>

namespace headroom {

/// The background jobs of consecutive timepoints, which are each smoothed over a day. It tells in constant time what
/// those up to any timepoint put into a later one.
class BackgroundCosts {
public:
    /// The whole cost that arrived in each timepoint.
    explicit BackgroundCosts(std::ranges::sized_range auto&& arrivedCuMs) {
        sumsCuMs_.reserve(std::ranges::size(arrivedCuMs) + 1);
        sumsOfSumsCuMs_.reserve(std::ranges::size(arrivedCuMs) + 1);
        for (const double cuMs : arrivedCuMs) {
            sumsOfSumsCuMs_.push_back(sumsOfSumsCuMs_.back() + sumsCuMs_.back());
            sumsCuMs_.push_back(sumsCuMs_.back() + cuMs);
        }
    }

    /// The load in the timepoint `at` of the jobs that arrived before `end`, which is at most one later.
    Load loadOfJobsBefore(std::size_t end, std::size_t at) const;

private:
    /// Of all places before each.
    std::vector<double> sumsCuMs_{0};
    std::vector<double> sumsOfSumsCuMs_{0};
};

} // namespace headroom
