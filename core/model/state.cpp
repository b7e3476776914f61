#include "core/model/state.h"

#include "core/model/text.h"

namespace headroom {
namespace {

Overload overloadOf(std::string_view reason, bool surgeProtection) {
    if (containsIgnoringCase(reason, "AllReject") || containsIgnoringCase(reason, "BackgroundReject"))
        return Overload::AllRejected;
    if (containsIgnoringCase(reason, "InteractiveReject"))
        return Overload::InteractiveRejection;
    if (containsIgnoringCase(reason, "InteractiveDelay"))
        return Overload::Delay;
    return surgeProtection ? Overload::SurgeOnly : Overload::Unspecified;
}

} // namespace

bool isKnownState(std::string_view state) {
    constexpr std::array kStates{"Active", "Resumed", "Overloaded", "Suspended", "Paused", "Deleted"};
    return std::ranges::any_of(kStates, [&](std::string_view known) { return equalsIgnoringCase(state, known); });
}

Condition conditionOf(const StateChange& change) {
    Condition condition{timepointOf(change.at), Overload::None};
    condition.paused = equalsIgnoringCase(change.state, "Suspended") || equalsIgnoringCase(change.state, "Paused");
    condition.resumed = equalsIgnoringCase(change.state, "Resumed") || containsIgnoringCase(change.reason, "Resumed");
    condition.deleted = equalsIgnoringCase(change.state, "Deleted");
    if (equalsIgnoringCase(change.state, "Overloaded")) {
        condition.surgeProtection = containsIgnoringCase(change.reason, "SurgeProtection");
        condition.overload = overloadOf(change.reason, condition.surgeProtection);
    }
    if (!isKnownState(change.state))
        condition.overload = Overload::Unknown;
    return condition;
}

void StateLog::add(const Condition& condition) {
    // The utilization chart tells of an overload without its reason, a moment after the event that gave one.
    const bool isLatest = conditions_.empty() || conditions_.back().since <= condition.since;
    const auto next =
        isLatest ? conditions_.end() : std::ranges::upper_bound(conditions_, condition.since, {}, &Condition::since);
    const Condition before = next == conditions_.begin() ? Condition{} : *std::prev(next);
    const bool isEcho =
        condition.overload == Overload::Unspecified && before.overloaded() && condition.since - before.since <= 1min;
    if (!isEcho)
        conditions_.insert(next, condition);
}

Condition StateLog::at(Timepoint timepoint) const {
    const auto next = std::ranges::upper_bound(conditions_, timepoint, {}, &Condition::since);
    return next == conditions_.begin() ? Condition{} : *std::prev(next);
}

std::span<const Condition> StateLog::within(TimeRange range) const {
    const auto first = std::ranges::lower_bound(conditions_, range.start, {}, &Condition::since);
    return {first, std::ranges::lower_bound(first, conditions_.end(), range.end, {}, &Condition::since)};
}

} // namespace headroom
