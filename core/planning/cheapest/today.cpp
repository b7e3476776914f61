#include "core/planning/cheapest/today.h"

#include "core/analysis/time_lookup.h"
#include "core/billing/bill.h"

#include <numeric>
#include <ranges>

namespace headroom {
namespace {

/// The average size in each hour of the week. An hour that the range lacks has the average of the others.
WeeklyCu weeklySizesOf(std::span<const RunningSpan> spans, std::span<const ClockHour> hours, TimeRange range) {
    WeeklyCu sums{};
    std::array<int, kHoursInWeek> timepoints{};
    for (const ClockHour& hour : hours) {
        const TimeRange time = hour.range.within(range);
        timepoints[hour.ofWeek] += time.length().count();
        for (const RunningSpan& span : itemsReaching(spans, hour.range, &RunningSpan::range))
            sums[hour.ofWeek] += span.baseCu * span.range.within(time).length().count();
    }
    const double meanCu = std::reduce(sums.begin(), sums.end()) / range.length().count();
    for (auto&& [sum, count] : std::views::zip(sums, timepoints))
        sum = count > 0 ? sum / count : meanCu;
    return sums;
}

/// One pause in weeks was for an occasion, and so were those that have stopped.
bool isPausedAsHabit(const Lifecycle& life, TimeRange range) {
    const bool isLately = !life.pausesIn(range.within({range.end - std::chrono::weeks(1), range.end})).empty();
    return range.length() < std::chrono::weeks(2) || (isLately && life.pausesIn(range).size() > 1);
}

PlanOutcome recordedOutcomeOf(const History& history, TimeRange range) {
    const RangeSummary recorded = summarize(history, range);
    const Aggregate& values = recorded.values;
    return {.judged = values.timeStaged() + recorded.idle,
            .delayed = values.timeIn(Stage::InteractiveDelay),
            .rejecting = values.timeIn(Stage::InteractiveRejection) + values.timeIn(Stage::BackgroundRejection)};
}

/// Where the record has usage but no stage, playing the size that it was recorded on tells the stage.
void addUntoldThrottling(PlanOutcome& outcome, const History& history, const PlanPlayer& player,
                         const PlanSettings& recorded) {
    const TimeRange range = player.load().range;
    if (history.aggregate(range).timeIn(Stage::Unknown) == 0s)
        return;
    std::vector<Timepoint> untold;
    history.forEachRow(range, [&](const SeriesRow& row) {
        if (row.stage == Stage::Unknown)
            untold.push_back(row.window.start);
    });
    player.play(recorded, [&](const SeriesRow& row) {
        if (isThrottled(row.stage) && std::ranges::binary_search(untold, row.window.start))
            (row.stage == Stage::InteractiveDelay ? outcome.delayed : outcome.rejecting) += kOneTimepoint;
    });
}

} // namespace

Today todayOf(const History& history, const Accounts& accounts, const PlanPlayer& player, bool isRecorded) {
    const TimeRange range = player.load().range;
    const double currentCu = history.capacity().baseCu;
    CapacityBill bill = CapacityBill::payAsYouGo(history, range, accounts);
    const bool scales = history.lifecycle().largestScheduledCu(range).has_value();
    const bool pauses = bill.time.paused > 0s && isPausedAsHabit(history.lifecycle(), range);
    bool isResized = false;
    for (RunningSpan& span : bill.time.spans) {
        isResized = isResized || (!scales && span.baseCu != currentCu);
        span.baseCu = scales ? span.baseCu : currentCu;
    }

    if (!pauses && !scales)
        bill.time.spans = {{.range = range, .baseCu = currentCu}};

    const Prices& prices = bill.prices;
    const double perMonth = player.load().timesInMonth();
    const double perMonthOfDays = kHoursPerMonth / hoursOf(std::max(range.length(), kTimepointsPerDay));
    Today today{.prices = prices,
                .sizes = weeklySizesOf(bill.time.spans, player.hours(), range),
                .bills = {.pauseBills = pauses ? perMonthOfDays * prices.ofUsage(bill.pauseBillsCuMs) : 0,
                          .overage = perMonth * prices.ofOverage(bill.overageCuMs),
                          .onDemand = perMonthOfDays * prices.ofUsage(bill.onDemand.pricedCuMs)},
                .onDemandPricedCuMs = perMonthOfDays * knownOr(bill.onDemand.pricedCuMs, 0),
                .outcome = recordedOutcomeOf(history, range),
                .pauses = pauses,
                .scales = scales};
    const PlanSettings held{.schedule = {.baseCu = currentCu}, .paidOverage = bill.overageCuMs > 0};
    if ((isResized || !isRecorded) && currentCu > 0) {
        today.outcome = player.play(held);
        today.bills.overage = perMonth * prices.ofOverage(today.outcome.overageCuMs);
    } else if (!pauses && !scales && currentCu > 0) {
        addUntoldThrottling(today.outcome, history, player, held);
    }
    return today;
}

void addTo(Today& today, const Today& other) {
    const bool isAlike = isSameCurrency(today.prices.currency, other.prices.currency);
    const double ownCu = meanCuOf(today.sizes);
    const double otherCu = meanCuOf(other.sizes);
    if (!isAlike)
        today.prices.perCuHour = kUnknown;
    else if (otherCu > 0)
        today.prices.perCuHour =
            (ownCu * today.prices.perCuHour + otherCu * other.prices.perCuHour) / (ownCu + otherCu);
    for (auto&& [cu, more] : std::views::zip(today.sizes, other.sizes))
        cu += more;
    for (const auto bill : {&MonthlyCost::pauseBills, &MonthlyCost::overage, &MonthlyCost::onDemand})
        today.bills.*bill += isAlike ? other.bills.*bill : 0;
    today.onDemandPricedCuMs += other.onDemandPricedCuMs;
    today.outcome.delayed += other.outcome.delayed;
    today.outcome.rejecting += other.outcome.rejecting;
    today.pauses = today.pauses || other.pauses;
    today.scales = today.scales || other.scales;
}

} // namespace headroom
