#include "core/planning/cheapest/load_move.h"
#include <ranges>

namespace headroom {

MoveOutcome MoveOutcome::of(const Accounts& accounts, const LoadMove& move, const PlanRange& planned,
                            double delayTolerancePct, int pixels, const WorkHooks& hooks) {
    const Capacity& from = accounts.capacityWithId(move.fromId);
    const Capacity& to = accounts.capacityWithId(move.toId);
    const TimeRange range = planned.forLoadsOf({from.id, to.id}, accounts).within(from.span).within(to.span);
    if (range.empty())
        throw Error(Text::tr("%1 and %2 have no timepoints of the same time in this range.").arg(from.name, to.name));

    // A moved workspace's load is not split by category, and both sides have to be searched alike.
    const bool mayMoveOnDemand = !move.workspace;
    const std::vector<JointMember> apart{{.capacity = to, .mayMoveOnDemand = mayMoveOnDemand},
                                         {.capacity = from, .mayMoveOnDemand = mayMoveOnDemand}};
    const SizingTerms terms{.delayTolerancePct = delayTolerancePct};
    std::vector<JointMember> changed = apart;
    if (move.workspace) {
        changed.front().change.movedIn.push_back({.capacityId = from.id, .workspace = *move.workspace});
        changed.back().change.movedOut.push_back(*move.workspace);
    } else {
        changed.pop_back();
        changed.front().change.mergedIds << from.id;
    }
    MoveOutcome outcome{.move = move,
                        .before = jointPlanOf(accounts, apart, range, terms, hooks),
                        .after = jointPlanOf(accounts, changed, range, terms, hooks)};
    if (!outcome.before.withoutLoad.empty())
        throw Error(Text::tr("%1 has no throttling percentages in this range, so its load cannot be replayed.")
                        .arg(outcome.before.withoutLoad.front().name));
    for (const auto& [member, part] : std::views::zip(changed, outcome.before.parts)) {
        const PlanSubject subject = PlanSubject::of(accounts, member.capacity, range, member.change, hooks);
        const History& history = accounts.historyOf(member.capacity);
        const double baseCu = history.lifecycle().largestScheduledCu(range).value_or(member.capacity.baseCu);
        const Plan asToday{
            .settings = {.schedule = {.baseCu = baseCu}, .paidOverage = part.advice.subject.today.bills.overage > 0}};
        outcome.sidesAfter.push_back({.capacity = member.capacity,
                                      .settings = asToday.settings,
                                      .played = playedRangeOf(subject, asToday, pixels)});
    }
    return outcome;
}

} // namespace headroom
