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

bool jobFits(const Outlook& outlook, Outlook::NewWork work, double jobCuMs) {
    for (std::size_t way = 0; way < outlook.ways(); ++way) {
        Projection projection(outlook, {.work = work, .way = way, .jobCuMs = jobCuMs});
        while (projection.played() < 2 * kTimepointsPerDay) {
            if (std::ranges::any_of(projection.next().linePct, isOver100))
                return false;
        }
    }
    return true;
}

/// In whole CU-seconds.
double largestJobCuMs(const Outlook& outlook, Outlook::NewWork work) {
    if (outlook.isSurging())
        return 0;
    double fitsCuS = 0;
    double tooLargeCuS = std::ceil(toCuS(outlook.window().budgetCuMs()) * kTimepointsPerDay.count() * 1.01);
    // The count bounds the search where a size is so large that whole CU-seconds cannot be told apart.
    for (int step = 0; step < 64 && tooLargeCuS - fitsCuS > 1; ++step) {
        const double middleCuS = std::floor((fitsCuS + tooLargeCuS) / 2);
        if (jobFits(outlook, work, toCuMs(middleCuS)))
            fitsCuS = middleCuS;
        else
            tooLargeCuS = middleCuS;
    }
    return toCuMs(fitsCuS);
}

} // namespace

Projection::Projection(const Outlook& outlook, const Assumptions& assumptions)
    : outlook_(outlook), assumptions_(assumptions) {
    account_.debtCuMs = assumptions.remedy == Remedy::Pause ? 0 : outlook.window().debtCuMs;
    window_.baseCu = outlook.window().baseCu * sizeFactorOf(assumptions.remedy);
}

const Window& Projection::next() {
    Load load = outlook_.newWorkAt(played_, assumptions_.work) + loadOfJob(assumptions_.jobCuMs, played_);
    if (assumptions_.remedy != Remedy::Pause)
        load = load + outlook_.bookedAt(played_, assumptions_.way);
    window_.start = outlook_.window().start + played_;
    ++played_;
    account_.post(load, window_);
    if (assumptions_.remedy == Remedy::PaidOverage)
        account_.absorb(window_);
    return window_;
}

void project(const Outlook& outlook, const Assumptions& assumptions, Timepoints length,
             const std::function<void(const Window&)>& visit) {
    Projection projection(outlook, assumptions);
    while (projection.played() < length)
        visit(projection.next());
}

bool isThrottling(const Outlook& outlook) {
    return std::ranges::any_of(Projection(outlook, {}).next().linePct, isOver100);
}

Room roomIn(const Outlook& outlook) {
    const bool hasUsualLoad = !outlook.usualDay().empty();
    return {.nothingNewCuMs = largestJobCuMs(outlook, Outlook::NewWork::None),
            .usualLoadCuMs = hasUsualLoad ? largestJobCuMs(outlook, Outlook::NewWork::Usual) : kUnknown};
}

} // namespace headroom
