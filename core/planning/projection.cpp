#include "core/planning/projection.h"

namespace headroom {
namespace {

Load loadOfJob(double jobCuMs, Timepoints ahead) {
    const Timepoints left = kTimepointsPerDay - ahead;
    if (left <= 0s)
        return {};
    Load load{jobCuMs / kTimepointsPerDay.count()};
    for (std::size_t line = 0; line < kLineCount; ++line)
        load.bookedCuMs[line] = load.usedCuMs * std::min(left, kLineHorizons[line]).count();
    return load;
}

bool jobFits(const LoadForecast& forecast, LoadForecast::NewWork work, double jobCuMs) {
    for (std::size_t way = 0; way < forecast.ways(); ++way) {
        Projection projection(forecast, {.work = work, .way = way, .jobCuMs = jobCuMs});
        while (projection.played() < 2 * kTimepointsPerDay) {
            if (std::ranges::any_of(projection.next().linePct, isOver100))
                return false;
        }
    }
    return true;
}

/// In whole CU-seconds.
double largestJobCuMs(const LoadForecast& forecast, LoadForecast::NewWork work, const std::stop_token& stop) {
    constexpr double kAboveADay = 1.01;
    constexpr int kMostSteps = 64;
    if (forecast.isSurging())
        return 0;
    double fitsCuS = 0;
    double tooLargeCuS = std::ceil(toCuS(forecast.window().budgetCuMs()) * kTimepointsPerDay.count() * kAboveADay);
    // The count bounds the search where a size is so large that whole CU-seconds cannot be told apart.
    for (int step = 0; step < kMostSteps && tooLargeCuS - fitsCuS > 1; ++step) {
        throwIfStopped(stop);
        const double middleCuS = std::floor((fitsCuS + tooLargeCuS) / 2);
        if (jobFits(forecast, work, toCuMs(middleCuS)))
            fitsCuS = middleCuS;
        else
            tooLargeCuS = middleCuS;
    }
    return toCuMs(fitsCuS);
}

} // namespace

Projection::Projection(const LoadForecast& forecast, const Assumptions& assumptions)
    : forecast_(forecast), assumptions_(assumptions) {
    account_.debtCuMs = assumptions.remedy == Remedy::Pause ? 0 : forecast.window().debtCuMs;
    window_.baseCu = forecast.window().baseCu * sizeFactorOf(assumptions.remedy);
}

const Window& Projection::next() {
    Load load = forecast_.newWorkAt(played_, assumptions_.work) + loadOfJob(assumptions_.jobCuMs, played_);
    if (assumptions_.remedy != Remedy::Pause)
        load = load + forecast_.bookedAt(played_, assumptions_.way);
    window_.start = forecast_.window().start + played_;
    ++played_;
    account_.post(load, window_);
    if (assumptions_.remedy == Remedy::PaidOverage)
        account_.absorb(window_);
    return window_;
}

void project(const LoadForecast& forecast, const Assumptions& assumptions, Timepoints length,
             const std::function<void(const Window&)>& visit) {
    Projection projection(forecast, assumptions);
    while (projection.played() < length)
        visit(projection.next());
}

bool isThrottling(const LoadForecast& forecast) {
    return std::ranges::any_of(Projection(forecast, {}).next().linePct, isOver100);
}

Room roomIn(const LoadForecast& forecast, const std::stop_token& stop) {
    const bool hasUsualLoad = !forecast.usualDay().empty();
    return {.nothingNewCuMs = largestJobCuMs(forecast, LoadForecast::NewWork::None, stop),
            .usualLoadCuMs = hasUsualLoad ? largestJobCuMs(forecast, LoadForecast::NewWork::Usual, stop) : kUnknown};
}

} // namespace headroom
