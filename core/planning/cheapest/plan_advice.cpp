#include "core/planning/cheapest/plan_advice.h"

#include "core/planning/cheapest/plan_search.h"

namespace headroom {
namespace {

SearchTerms searchTermsOf(const PlanAdvice& advice) {
    const PlanSubject& subject = advice.subject;
    return {.prices = subject.prices,
            .sizing = advice.terms,
            .paid = advice.paid,
            .currentCu = subject.capacity.baseCu,
            .smallestCu = advice.terms.smallestSafeCu(subject.largestCu, subject.mayShrink),
            .onDemandCost = subject.prices.ofUsage(subject.today.onDemandPricedCuMs),
            .mayMoveOnDemand = subject.mayMoveOnDemand};
}

void addOneOffs(PlanAdvice& advice, const History& history, const PlanPlayer& player, const WorkHooks& hooks) {
    const SearchTerms terms = searchTermsOf(advice);
    const std::optional<OneOffs> found =
        oneOffsDecidingSize(history, player, advice.terms, terms.smallestCu, hooks.stop);
    if (!found)
        return;
    const std::vector<Plan> plans = searchPlans(found->loadWithout, advice.subject.hours, terms, {.stop = hooks.stop});
    if (!plans.empty())
        advice.withoutOneOffs = {
            .oneOffs = found->all, .withCu = found->withCu, .withoutCu = found->withoutCu, .cheapest = plans.front()};
}

} // namespace

PlanAdvice PlanAdvice::of(PlanSubject subject, const SizingTerms& terms, const PaidCu& paid, const WorkHooks& hooks) {
    PlanAdvice advice{.subject = std::move(subject), .terms = terms, .paid = paid};
    if (!advice.subject.doubts.hasLoadToJudge())
        return advice;
    const SearchTerms search = searchTermsOf(advice);
    advice.plans = searchPlans(*advice.subject.load, advice.subject.hours, search, hooks);
    if (advice.subject.mayShrink && search.smallestCu > 0) {
        const auto fittingCu = smallestFittingCu(PlanPlayer(*advice.subject.load, advice.subject.hours), terms);
        if (fittingCu && *fittingCu < search.smallestCu)
            advice.smallerWithLicencesCu = fittingCu;
    }
    return advice;
}

PlanAdvice PlanAdvice::inFull(const Accounts& accounts, PlanSubject subject, const SizingTerms& terms,
                              const WorkHooks& hooks) {
    const PaidCu paid = paidCuOf(accounts, subject.capacityIds());
    PlanAdvice advice = of(std::move(subject), terms, paid, hooks);
    if (advice.plans.empty() || !advice.subject.change.isEmpty())
        return advice;
    if (paid.cu > 0)
        advice.afterReservations = of(advice.subject, terms, {}, hooks).planAt(0);

    const PlanPlayer player(*advice.subject.load, advice.subject.hours);
    const History& history = accounts.historyOf(advice.subject.capacity);
    hooks.announce(Text::tr("Looking for one-offs, and jobs to move"), kUnknownShare);
    addOneOffs(advice, history, player, hooks);
    if (!advice.isTodayEnough() || advice.subject.today.bills.overage > 0)
        advice.jobMove = jobMoveEndingThrottling(history, player, terms, accounts.zone, hooks.stop);
    return advice;
}

MonthlyCost PlanAdvice::todaysCost() const {
    const Today& today = subject.today;
    MonthlyCost cost = today.bills;
    const MonthlyCost ofSizes = MonthlyCost::ofSizes(today.sizes, paid, 0, today.prices);
    cost.reserved = ofSizes.reserved;
    cost.payAsYouGo = ofSizes.payAsYouGo;
    cost.licences = knownOr(terms.licenceCostOn(subject.largestCu, today.prices), 0);
    return cost;
}

double PlanAdvice::savingOf(const Plan& plan) const {
    const bool isComparable = isSameCurrency(subject.today.prices.currency, subject.prices.currency);
    return isComparable ? todaysCost().total() - plan.cost.total() : kUnknown;
}

bool PlanAdvice::keepsToday() const {
    constexpr double kLeastSavingShare = 0.01;
    const bool canStay = isBilledAsF(familyOf(subject.capacity.sku)) && isTodayEnough();
    return canStay && !plans.empty() && savingOf(plans.front()) <= kLeastSavingShare * todaysCost().total();
}

PaidCu paidCuOf(const Accounts& accounts, const QStringList& capacityIds) {
    return ReservationPool::leftFor(capacityIds, accounts).paidFor(capacityIds);
}

void playPlan(const PlanSubject& subject, const Plan& plan, const PlanPlayer::RowVisitor& visit) {
    std::vector<const CategoryLoad*> moved;
    for (const CategoryLoad& category : subject.load->categories) {
        if (std::ranges::contains(plan.categories, category.category))
            moved.push_back(&category);
    }
    const std::optional<LoadSeries> kept = moved.empty() ? std::nullopt : std::optional(subject.load->without(moved));
    PlanPlayer(kept ? *kept : *subject.load, subject.hours).play(plan.settings, visit);
}

PlayedRange playedRangeOf(const PlanSubject& subject, const Plan& plan, int pixels) {
    Capacity planned = subject.capacity;
    planned.baseCu = plan.baseCu();
    planned.sku = fabricSkuName(plan.baseCu());
    PlayedRangeBuilder builder(planned, subject.load->range, pixels);
    playPlan(subject, plan, [&](const SeriesRow& row) { builder.add(row); });
    return builder.finish();
}

} // namespace headroom
