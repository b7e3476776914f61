#include "app/commands/load_change_options.h"

#include "app/commands/workspace_lookup.h"
#include "core/results/money/plan_results.h"

namespace headroom {
namespace {

/// It may have been on several, one after another.
std::vector<PlacedWorkspace> placesOfWorkspace(const QString& nameOrId, const Accounts& accounts,
                                               const Capacity& target, const LoadChange& change) {
    std::vector<PlacedWorkspace> places;
    for (const Capacity& capacity : accounts.capacities) {
        const bool isSource = capacity.id != target.id && capacity.simulated == target.simulated &&
                              !change.mergedIds.contains(capacity.id) && capacity.span.overlaps(target.span);
        if (!isSource)
            continue;
        for (const Consumer& workspace : workspacesNamed(accounts.historyOf(capacity), nameOrId))
            places.push_back({.capacityId = capacity.id, .workspace = workspace});
    }
    if (places.empty())
        throw Error(
            Text::tr(R"(No other capacity has a workspace "%1" in this capacity's time. "headroom search" finds one.)")
                .arg(nameOrId));
    const auto isFirst = [&](const PlacedWorkspace& place) { return place.workspace == places.front().workspace; };
    if (!std::ranges::all_of(places, isFirst))
        throw UsageError(Text::tr(R"(Several workspaces are called "%1". Give its id.)").arg(nameOrId));
    return places;
}

template <class Item>
void addOnce(auto& items, const Item& item) {
    if (!std::ranges::contains(items, item))
        items.push_back(item);
}

} // namespace

QList<QCommandLineOption> loadChangeOptions() {
    return {{"merge", Text::tr("Add all of another capacity's load. Can be repeated."), "NAME|ID"},
            {"move-in", Text::tr("Add the load of a workspace of another capacity. Can be repeated."), "NAME|ID"},
            {"move-out", Text::tr("Take away the load of one of its workspaces. Can be repeated."), "NAME|ID"}};
}

bool asksForLoadChange(const Invocation& call) {
    return call.has("merge") || call.has("move-in") || call.has("move-out");
}

LoadChange loadChangeOf(const Invocation& call, const Accounts& accounts, const History& history) {
    LoadChange change;
    for (const QString& nameOrId : call.texts("merge")) {
        const std::optional<Capacity> other = findCapacity(accounts.capacities, nameOrId);
        if (!other)
            throw Error(Text::tr(R"(The store has no capacity "%1". "headroom capacities" lists them.)").arg(nameOrId));
        if (other->id == history.capacity().id)
            throw UsageError(Text::tr("A capacity cannot be merged with itself."));
        addOnce(change.mergedIds, other->id);
    }
    for (const QString& nameOrId : call.texts("move-in")) {
        for (const PlacedWorkspace& place : placesOfWorkspace(nameOrId, accounts, history.capacity(), change))
            addOnce(change.movedIn, place);
    }
    for (const QString& nameOrId : call.texts("move-out"))
        addOnce(change.movedOut, workspaceNamed(history, nameOrId));
    return change;
}

PlanSubject changedSubjectOf(const Invocation& call, const Accounts& accounts, const History& history) {
    return PlanSubject::of(accounts, history.capacity(), call.range(kPlausibleTime),
                           loadChangeOf(call, accounts, history));
}

QStringList changedLoadNotes(const PlanSubject& subject) {
    return changedLoadPoints(subject) << judgedRangeSentence(subject.recorded.range, QTimeZone::utc());
}

} // namespace headroom
