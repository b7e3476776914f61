#include "core/planning/cheapest/load_move.h"

namespace headroom {

MoveOutcome MoveOutcome::of(const Accounts& accounts, const LoadMove& move, TimeRange range, const SizingTerms& terms,
                            int pixels, const WorkHooks& hooks) {
    const Capacity& from = accounts.capacityWithId(move.fromId);
    const Capacity& to = accounts.capacityWithId(move.toId);
    range = range.within(from.span).within(to.span);
    if (range.empty())
        throw Error(Text::tr("%1 and %2 have no timepoints of the same time in this range.").arg(from.name, to.name));

    const std::vector<JointMember> apart{{.capacity = to}, {.capacity = from}};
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
    for (const JointMember& member : changed) {
        const PlanSubject subject = PlanSubject::of(accounts, member.capacity, range, member.change, hooks);
        const Plan onItsSize{.settings = {.schedule = {.baseCu = member.capacity.baseCu}}};
        outcome.sidesAfter.push_back(
            {.capacity = member.capacity, .played = playedRangeOf(subject, onItsSize, pixels)});
    }
    return outcome;
}

} // namespace headroom
