#include "core/history/excess_replay.h"

#include <numeric>

namespace headroom {
namespace {

constexpr int kDelayWindows = kLineHorizons[kDelayLine].count();

/// Without a line, the window's usage is taken to go on.
double bookedSurplusCuMsOf(const Window& window, double debtCuMs) {
    const double overLineCuMs = (window.linePct[kDelayLine] / 100 - 1) * kDelayWindows * window.budgetCuMs();
    return knownOr(overLineCuMs - debtCuMs, kDelayWindows * (window.usedCuMs - window.budgetCuMs()));
}

} // namespace

ExcessReplay::ExcessReplay(const History& history, TimeRange buildUp, TimeRange incident)
    : firstOfIncident_(static_cast<std::size_t>((incident.start - buildUp.start).count())) {
    double debtCuMs = 0;
    history.windows().forEachWindow(buildUp, [&](const Window& window) {
        const auto place = static_cast<std::size_t>((window.start - buildUp.start).count());
        const double surplusCuMs = knownOr(window.usedCuMs - window.budgetCuMs(), 0);
        // The recorded debt tells what lost windows did, and what the build-up opens with.
        const double unseenCuMs = knownOr(window.debtCuMs - debtCuMs, 0);
        const std::size_t lost = place - steps_.size();
        if (lost > 0)
            steps_.resize(place, {.surplusCuMs = unseenCuMs / static_cast<double>(lost)});
        steps_.push_back({.surplusCuMs = lost > 0 ? surplusCuMs : surplusCuMs + unseenCuMs,
                          .bookedSurplusCuMs = bookedSurplusCuMsOf(window, debtCuMs + unseenCuMs)});
        debtCuMs = std::max(0.0, debtCuMs + unseenCuMs + surplusCuMs);
    });
}

Timepoints ExcessReplay::throttledWithout(std::span<const double> loadsCuMs, double usualCuMs) const {
    const double usualPerWindowCuMs = usualCuMs / static_cast<double>(loadsCuMs.size());
    std::vector<double> excessesCuMs(loadsCuMs.size());
    std::ranges::transform(loadsCuMs, excessesCuMs.begin(), [&](double cuMs) { return cuMs - usualPerWindowCuMs; });
    // The last excess is taken to go on.
    const double lastCuMs = excessesCuMs.back();
    excessesCuMs.resize(excessesCuMs.size() + kDelayWindows, lastCuMs);

    Timepoints throttled{};
    double debtCuMs = 0;
    for (std::size_t window = 0; window < steps_.size(); ++window) {
        // Its excess in the next ten minutes stands for what it had booked into them.
        const auto ahead = std::span(excessesCuMs).subspan(window, kDelayWindows);
        const double bookedSurplusCuMs = steps_[window].bookedSurplusCuMs - std::reduce(ahead.begin(), ahead.end());
        if (window >= firstOfIncident_ && debtCuMs + bookedSurplusCuMs > 0)
            throttled += kOneTimepoint;
        debtCuMs = std::max(0.0, debtCuMs + steps_[window].surplusCuMs - excessesCuMs[window]);
    }
    return throttled;
}

} // namespace headroom
