#include "core/planning/load/background_costs.h"

namespace headroom {

Load BackgroundCosts::loadOfJobsBefore(std::size_t end, std::size_t at) const {
    constexpr std::ptrdiff_t kDay = kTimepointsPerDay.count();
    const auto sumBefore = [](const std::vector<double>& sums, std::ptrdiff_t place) {
        return sums[static_cast<std::size_t>(std::max<std::ptrdiff_t>(place, 0))];
    };
    // The jobs from `oldest` on are still being smoothed, and with each timepoint ahead one more has run out.
    const std::ptrdiff_t oldest = static_cast<std::ptrdiff_t>(at) - kDay + 1;
    const std::ptrdiff_t lasting = static_cast<std::ptrdiff_t>(end) - oldest;
    Load load;
    if (lasting <= 0)
        return load;
    load.usedCuMs = (sumsCuMs_[end] - sumBefore(sumsCuMs_, oldest)) / kDay;
    for (std::size_t line = 0; line < kLineCount && load.usedCuMs > 0; ++line) {
        const std::ptrdiff_t ahead = std::min<std::ptrdiff_t>(lasting, kLineHorizons[line].count());
        const double runOutCuMs = sumBefore(sumsOfSumsCuMs_, oldest + ahead) - sumBefore(sumsOfSumsCuMs_, oldest);
        load.bookedCuMs[line] = std::max(0.0, static_cast<double>(ahead) * sumsCuMs_[end] - runOutCuMs) / kDay;
    }
    return load;
}

} // namespace headroom
