#pragma once

#include "core/planning/cheapest/job_move.h"
#include "core/planning/cheapest/one_offs.h"
#include "core/planning/cheapest/plan_subject.h"
#include "core/planning/played_range.h"

namespace headroom {

/// The cheapest ways to carry a load, beside what is done today.
struct PlanAdvice {
    /// What the one-offs that decide the size come to.
    struct WithoutOneOffs {
        std::vector<OneOff> oneOffs;
        double withCu = 0;
        double withoutCu = 0;
        Plan cheapest;
    };

    PlanSubject subject;
    SizingTerms terms{};
    PaidCu paid{};
    /// The cheapest first.
    std::vector<Plan> plans{};
    /// A smaller size than the plans may have, since it is not known how many viewers would need a licence.
    std::optional<double> smallerWithLicencesCu{};
    std::optional<WithoutOneOffs> withoutOneOffs{};
    std::optional<JobMove> jobMove{};
    /// The cheapest once nothing is paid for any more.
    std::optional<Plan> afterReservations{};

    /// Only the plans.
    static PlanAdvice of(PlanSubject subject, const SizingTerms& terms, const PaidCu& paid,
                         const WorkHooks& hooks = {});
    /// With the reservations that run at the end of the data, and what else the admin could change.
    static PlanAdvice inFull(const Accounts& accounts, PlanSubject subject, const SizingTerms& terms,
                             const WorkHooks& hooks = {});

    /// In the currency that it is billed in today. Its total is unknown without a price.
    MonthlyCost todaysCost() const;
    bool isTodayEnough() const { return subject.today.outcome.fits(terms); }
    /// A month's, against today. Unknown where that is, or is in another currency.
    double savingOf(const Plan& plan) const;
    /// Whether today's way carries the load, and no plan saves enough to be worth a change.
    bool keepsToday() const;
    std::optional<Plan> planAt(std::optional<std::size_t> place) const {
        return place && *place < plans.size() ? std::optional(plans[*place]) : std::nullopt;
    }
    bool isCertain() const { return !plans.empty() && !subject.doubts.any(); }
};

/// The reserved CU that some capacities can use, merged into the first.
PaidCu paidCuOf(const Accounts& accounts, const QStringList& capacityIds);

/// A subject's range under a plan, without the work that goes on demand. The plan has a size.
void playPlan(const PlanSubject& subject, const Plan& plan, const PlanPlayer::RowVisitor& visit);
PlayedRange playedRangeOf(const PlanSubject& subject, const Plan& plan, int pixels);

} // namespace headroom
