#include "core/planning/cheapest/joint_plan.h"

#include "core/billing/bill.h"
#include "core/history/each_history.h"
#include <ranges>

namespace headroom {
namespace {

/// How one capacity runs.
struct Running {
    QStringList capacityIds;
    QString region;
    Prices prices;
    WeeklyCu sizes{};
    /// A month's, beyond its sizes.
    double otherCost = 0;
};

Running runningToday(const PlanAdvice& advice) {
    const PlanSubject& subject = advice.subject;
    return {.capacityIds = subject.capacityIds(),
            .region = subject.capacity.region,
            .prices = subject.today.prices,
            .sizes = subject.today.sizes,
            .otherCost = advice.todaysCost().beyondSizes()};
}

Running runningAsPlanned(const JointPlan::Part& part) {
    Running running = runningToday(part.advice);
    if (part.plan) {
        running.prices = part.advice.subject.prices;
        running.sizes = part.plan->settings.schedule.sizes();
        running.otherCost = part.plan->cost.beyondSizes();
    }
    return running;
}

/// The CU that no reservation covers, for capacities of one region and price.
struct Uncovered {
    QString region;
    Prices prices;
    WeeklyCu sizes{};

    bool isFor(const Running& running) const {
        return regionKeyOf(region) == regionKeyOf(running.region) && prices.perCuHour == running.prices.perCuHour &&
               prices.reservedDiscountPct == running.prices.reservedDiscountPct &&
               isSameCurrency(prices.currency, running.prices.currency);
    }
};

std::vector<Uncovered> uncoveredOf(std::span<const Running> all, const ReservationPool& pool) {
    std::vector<Uncovered> groups;
    std::vector<ReservationPool> poolsByHour(kHoursInWeek, pool);
    for (const Running& running : all) {
        auto group = std::ranges::find_if(groups, [&](const Uncovered& each) { return each.isFor(running); });
        if (group == groups.end())
            group = groups.insert(group, {.region = running.region, .prices = running.prices});
        for (std::size_t hour = 0; hour < poolsByHour.size(); ++hour)
            group->sizes[hour] += poolsByHour[hour].take(running.capacityIds, running.sizes[hour]);
    }
    return groups;
}

/// With `purchases`, it reserves what is worth it, and notes that there.
CurrencyTotals monthlyTotalsOf(std::span<const Running> all, const ReservationPool& pool,
                               std::vector<JointPlan::Purchase>* purchases) {
    CurrencyTotals totals;
    for (const Running& running : all)
        totals.add(running.prices.currency, running.otherCost);
    for (const Reservation& reservation : pool.reservations())
        totals.add(reservation.currency, reservation.monthlyCost());
    for (const Uncovered& group : uncoveredOf(all, pool)) {
        const double newCu = purchases != nullptr ? cuWorthReserving(group.sizes, 0, group.prices) : 0;
        totals.add(group.prices.currency, MonthlyCost::ofSizes(group.sizes, {}, newCu, group.prices).total());
        if (newCu > 0)
            purchases->push_back({.region = group.region, .prices = group.prices, .cu = newCu});
    }
    return totals;
}

ReservationPool::Claim claimOf(const Running& running) {
    return {.capacityIds = running.capacityIds,
            .meanCu = meanCuOf(running.sizes),
            .topCu = std::ranges::max(running.sizes)};
}

/// Each was planned with all that the others leave. Its costs are to show only its share.
void shareReservations(std::span<JointPlan::Part> parts, const ReservationPool& pool) {
    std::vector<ReservationPool::Claim> today;
    std::vector<ReservationPool::Claim> planned;
    for (const JointPlan::Part& part : parts) {
        today.push_back(claimOf(runningToday(part.advice)));
        planned.push_back(claimOf(runningAsPlanned(part)));
    }
    const std::vector<PaidCu> paidToday = pool.splitAmong(today);
    const std::vector<PaidCu> paidLater = pool.splitAmong(planned);
    for (auto&& [part, now, later] : std::views::zip(parts, paidToday, paidLater)) {
        part.advice.paid = now;
        const Running running = runningAsPlanned(part);
        const double newCu = std::max(0.0, cuWorthReserving(running.sizes, 0, running.prices) - later.cu);
        const MonthlyCost ofSizes = MonthlyCost::ofSizes(running.sizes, later, part.plan ? newCu : 0, running.prices);
        part.monthlyCost = ofSizes.total() + running.otherCost;
        if (part.plan) {
            part.plan->cost.reserved = ofSizes.reserved;
            part.plan->cost.payAsYouGo = ofSizes.payAsYouGo;
        }
    }
}

void addTotals(JointPlan& joint, const ReservationPool& pool) {
    std::vector<Running> today;
    std::vector<Running> planned;
    for (const JointPlan::Part& part : joint.parts) {
        today.push_back(runningToday(part.advice));
        planned.push_back(runningAsPlanned(part));
    }
    const CurrencyTotals before = monthlyTotalsOf(today, pool, nullptr);
    const CurrencyTotals after = monthlyTotalsOf(planned, pool, &joint.purchases);
    for (const CurrencyTotal& total : after.all()) {
        const auto isUnpriced = [](const Running& running) { return !isKnown(running.prices.perCuHour); };
        const CurrencyTotal* const earlier =
            std::ranges::any_of(today, isUnpriced) ? nullptr : before.find(total.currency);
        joint.totals.push_back({.currency = total.currency,
                                .today = earlier != nullptr ? earlier->amount : kUnknown,
                                .planned = total.amount});
    }
}

void addForecasts(std::vector<JointPlan::Part>& parts, const Accounts& accounts, TimeRange range,
                  const WorkHooks& hooks) {
    std::vector<Capacity> capacities;
    capacities.reserve(parts.size());
    for (const JointPlan::Part& part : parts)
        capacities.push_back(part.advice.subject.capacity);
    const auto forecast = [&](std::size_t place, const History& history) {
        const TimeRange before = rangeToForecastOn(range, history.capacity().span);
        parts[place].forecast = GrowthForecast::of(history, before, accounts.zone, hooks.stop);
    };
    forEachHistory(capacities, accounts.historyOf, forecast, hooks, Text::tr("Forecasting"));
}

} // namespace

JointPlan jointPlanOf(const Accounts& accounts, std::span<const JointMember> members, TimeRange range,
                      const SizingTerms& terms, const WorkHooks& hooks) {
    QStringList allIds;
    std::vector<double> meanCus;
    for (const JointMember& member : members) {
        allIds += member.capacityIds();
        meanCus.push_back(member.capacity.baseCu);
    }
    const ReservationPool pool = ReservationPool::leftFor(allIds, accounts);

    JointPlan joint{.range = range, .reservations = pool.reservations()};
    for (std::size_t place = 0; place < members.size(); ++place) {
        const JointMember& member = members[place];
        hooks.announce(Text::tr("Planning %1").arg(member.capacity.name), shareDone(place, members.size()));
        ReservationPool left = pool;
        for (std::size_t other = 0; other < members.size(); ++other)
            left.take(members[other].capacityIds(), other == place ? 0 : meanCus[other]);

        const WorkHooks quiet{.stop = hooks.stop};
        PlanSubject subject =
            PlanSubject::of(accounts, member.capacity, member.range.value_or(range), member.change, quiet);
        subject.mayMoveOnDemand = member.mayMoveOnDemand;
        JointPlan::Part part{
            .advice = PlanAdvice::of(std::move(subject), terms, left.paidFor(member.capacityIds()), quiet), .plan = {}};
        part.advice.subject.load.reset();
        if (!part.advice.subject.doubts.hasLoadToJudge()) {
            joint.withoutLoad.push_back(member.capacity);
            continue;
        }
        const bool mayStay = member.change.isEmpty() && part.advice.keepsToday();
        if (!part.advice.plans.empty() && !mayStay)
            part.plan = part.advice.plans.front();
        meanCus[place] = meanCuOf(runningAsPlanned(part).sizes);
        joint.parts.push_back(std::move(part));
    }
    addTotals(joint, pool);
    shareReservations(joint.parts, pool);
    return joint;
}

JointPlan jointPlanOf(const Accounts& accounts, std::span<const Capacity> capacities, const PlanRange& range,
                      const SizingTerms& terms, const WorkHooks& hooks) {
    std::vector<JointMember> members;
    std::vector<Capacity> notFabricSkus;
    std::vector<Capacity> withoutLoad;
    for (const Capacity& capacity : capacities) {
        if (!isBilledAsF(familyOf(capacity.sku)))
            notFabricSkus.push_back(capacity);
        else if (!capacity.span.overlaps(range.range) ||
                 accounts.historyOf(capacity).lifecycle().lastStatus == LastStatus::Deleted)
            withoutLoad.push_back(capacity);
        else
            members.push_back({.capacity = capacity, .range = range.forLoadOf(accounts.historyOf(capacity))});
    }
    JointPlan joint = jointPlanOf(accounts, members, range.range, terms, hooks);
    addForecasts(joint.parts, accounts, range.range, hooks);
    joint.notFabricSkus = std::move(notFabricSkus);
    joint.withoutLoad.append_range(withoutLoad);
    return joint;
}

} // namespace headroom
