#include "core/planning/plan_choices.h"

#include "core/planning/replay.h"

namespace headroom {

double replaySizeCu(const Capacity& capacity, const PlanChoices& plan) {
    const auto* const above = std::ranges::lower_bound(kFabricSizesCu, capacity.baseCu);
    return plan.replayCu.value_or(above == kFabricSizesCu.begin() ? kFabricSizesCu[1] : *std::prev(above));
}

LoadForecast forecastOf(const History& history, const PlanChoices& plan, const std::stop_token& stop) {
    return {history, plan.recoverFrom.value_or(history.capacity().span.last()), stop};
}

} // namespace headroom
