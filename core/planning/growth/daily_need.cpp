#include "core/planning/growth/daily_need.h"

#include "core/model/calendar.h"
#include "core/model/error.h"
#include "core/planning/load/load_reading.h"

namespace headroom {
namespace {

/// A step of a day, on a capacity of 1 CU that is scaled as the real one was.
struct NeedStep {
    const Load* load = nullptr;
    double sizeShare = 1;
    bool isKnown = false;
    bool endsInPause = false;
};

bool throttlesOn(std::span<const NeedStep> day, double baseCu) {
    DebtAccount account;
    Window window;
    for (const NeedStep& step : day) {
        window.baseCu = baseCu * step.sizeShare;
        if (account.debtCuMs == 0 && step.load->usedCuMs <= window.budgetCuMs())
            continue;
        account.post(*step.load, window);
        if (step.isKnown && isOver100(window.linePct[kDelayLine]))
            return true;
        if (step.endsInPause)
            account = {};
    }
    return false;
}

double neededCuOf(std::span<const NeedStep> day) {
    constexpr double kPrecision = 0.001;
    double enoughCu = 0;
    for (const NeedStep& step : day)
        enoughCu = std::max(enoughCu, step.load->usedCuMs / budgetCuMsOf(step.sizeShare));
    constexpr int kMostHalvings = 20;
    double tooFewCu = 0;
    for (int halving = 0; halving < kMostHalvings && enoughCu - tooFewCu > kPrecision * enoughCu; ++halving) {
        const double middleCu = (tooFewCu + enoughCu) / 2;
        if (throttlesOn(day, middleCu))
            tooFewCu = middleCu;
        else
            enoughCu = middleCu;
    }
    return enoughCu;
}

} // namespace

DailyNeeds DailyNeeds::of(const History& history, TimeRange range, const QTimeZone& zone, const std::stop_token& stop) {
    constexpr double kLeastKnownShare = 0.8;
    const Lifecycle& life = history.lifecycle();
    const double latestCu = history.capacity().baseCu;
    const std::optional<double> largestCu = life.largestScheduledCu(range);
    DailyNeeds needs{.baseCu = largestCu.value_or(latestCu), .isScaled = largestCu.has_value()};
    if (range.empty() || !(needs.baseCu > 0))
        return needs;

    const LoadSeries load = readLoad(history, range.start, range, {}, stop).series;
    const auto sizeShareAt = [&](Timepoint at) {
        const Timepoint inLastWeek = at + (range.last() - at) / kTimepointsPerWeek * kTimepointsPerWeek;
        return needs.isScaled ? std::max(life.sizeAt(inLastWeek, latestCu), 1.0) / needs.baseCu : 1;
    };
    for (QDate date = dateOf(range.start, zone); date <= dateOf(range.last(), zone); date = date.addDays(1)) {
        throwIfStopped(stop);
        const TimeRange whole = rangeOfDays(date, date, zone);
        const TimeRange day = whole.within(range);
        std::vector<NeedStep> steps;
        steps.reserve(static_cast<std::size_t>(day.length().count()));
        for (Timepoint at = day.start; at < day.end; at += kOneTimepoint)
            steps.push_back({.load = &load.at(at).load,
                             .sizeShare = sizeShareAt(at),
                             .isKnown = load.at(at).isKnown,
                             .endsInPause = std::ranges::binary_search(load.pauses, load.placeOf(at))});
        const auto known = static_cast<double>(std::ranges::count(steps, true, &NeedStep::isKnown));
        if (known >= kLeastKnownShare * whole.length().count())
            needs.days.push_back({.day = dayOf(date), .cu = neededCuOf(steps)});
    }
    return needs;
}

} // namespace headroom
