#include "core/planning/stale_line.h"

namespace headroom {
namespace {

/// It falls from window to window in a line that is kept fresh, and hardly depends on queries.
double bookedAfterAnHourCuMs(const Demand& demand) {
    return demand.load.bookedCuMs[kBackgroundRejectionLine] - demand.load.bookedCuMs[kInteractiveRejectionLine];
}

/// The windows since the line was last refreshed.
class StaleStretch {
public:
    bool goesOnIn(const Demand& demand) const {
        if (windows_.empty())
            return false;
        const Demand& first = *windows_.front().demand;
        const Demand& last = *windows_.back().demand;
        const double budgetCuMs = demand.window.budgetCuMs();
        const double leastCuMs = std::max(bookedAfterAnHourCuMs(first), bookedAfterAnHourCuMs(last));
        // Work that nears its end leaves the 60-minute line, and stays in a 24-hour line that stands still.
        const double mostCuMs =
            bookedAfterAnHourCuMs(first) + kLineHorizons[kInteractiveRejectionLine].count() * first.backgroundCuMs();
        const double cuMs = bookedAfterAnHourCuMs(demand);
        const bool workArrived = demand.backgroundCuMs() > last.backgroundCuMs() + kUsageRounding * budgetCuMs;
        return !workArrived && cuMs >= leastCuMs - kLineRounding * budgetCuMs &&
               cuMs <= mostCuMs + kLineRounding * budgetCuMs;
    }

    void add(Demand& demand) {
        double usedCuMs = 0;
        if (!windows_.empty()) {
            const Stale& last = windows_.back();
            const Timepoints since = demand.window.start - last.demand->window.start;
            usedCuMs = last.usedCuMs + since.count() * last.demand->backgroundCuMs();
        }
        windows_.push_back({.demand = &demand, .usedCuMs = usedCuMs});
    }

    /// A line that stands still for longer than its work could last is fed by a steady stream, and is right.
    void finish() {
        const auto isPossible = [](const Stale& stale) {
            constexpr double kWithRounding = 1.01;
            const Demand& demand = *stale.demand;
            return stale.usedCuMs <= bookedAfterAnHourCuMs(demand) * kWithRounding + demand.window.budgetCuMs();
        };
        if (std::ranges::all_of(windows_, isPossible)) {
            for (const auto& [demand, usedCuMs] : windows_)
                demand->load.bookedCuMs.back() -= std::clamp(bookedAfterAnHourCuMs(*demand), 0.0, usedCuMs);
        }
        windows_.clear();
    }

private:
    struct Stale {
        Demand* demand = nullptr;
        /// The background usage since the first of the stretch.
        double usedCuMs = 0;
    };

    std::vector<Stale> windows_;
};

} // namespace

void freshenBookings(std::span<Demand> demands) {
    StaleStretch stretch;
    for (Demand& demand : demands) {
        if (demand.kind == Demand::Kind::Lost)
            continue;
        if (!demand.showsBookings() || !stretch.goesOnIn(demand))
            stretch.finish();
        if (demand.showsBookings())
            stretch.add(demand);
    }
    stretch.finish();
}

} // namespace headroom
