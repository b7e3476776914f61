#pragma once

#include "core/planning/load/load_series.h"

namespace headroom {

/// The on-demand categories of some capacities' load in a range.
struct CategoryChoice {
    /// The largest few, without their steps.
    std::vector<CategoryLoad> worthMoving{};
    /// As a LoadSeries has it.
    double multipleOfAll = kUnknown;
    /// The codes of all workloads that have load.
    std::vector<std::string> workloads{};

    static CategoryChoice of(std::span<const History* const> histories, TimeRange range);
};

/// Gives each category of a series its part of the steps, one after another. Summary events have each workload's
/// usage, but not when its jobs arrived: that shows in how its usage rose, and in what arrived a day before.
class CategorySplitter {
public:
    explicit CategorySplitter(LoadSeries& load);

    /// Without a breakdown, the shares of the step before go on.
    void split(std::size_t place, const Breakdown* breakdown);

private:
    void takeShares(const Breakdown& breakdown);
    void splitArrival(std::size_t place);

    LoadSeries& load_;
    /// By the slot of a workload's code: the place of its category.
    std::array<std::optional<std::size_t>, UINT8_MAX + 1> categoryOfSlot_{};
    /// Of the latest breakdown, for each category.
    std::vector<double> backgroundShares_;
    std::vector<double> interactiveShares_;
};

} // namespace headroom
