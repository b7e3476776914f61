#include "core/planning/outage.h"

namespace headroom {

std::optional<WaysOut> WaysOut::at(const History& history, Timepoint timepoint, const Prices& prices,
                                   const std::stop_token& stop) {
    const std::variant<LoadForecast, ForecastObstacle> found = LoadForecast::from(history, timepoint, stop);
    const auto* forecast = std::get_if<LoadForecast>(&found);
    if (forecast == nullptr || !isThrottling(*forecast))
        return std::nullopt;
    return WaysOut{.forecast = *forecast,
                   .options = waysAhead(*forecast, history.capacity(), prices, stop).options,
                   .work = assumableWork(*forecast, LoadForecast::NewWork::Usual)};
}

Outage Outage::of(const History& history, const CapacityState& state, const Prices& prices, bool withUsers,
                  const std::stop_token& stop) {
    Outage outage{.capacity = history.capacity(), .state = state};
    if (!state.openIncident)
        return outage;
    outage.causes = attribute(history, state.openIncident->incident, withUsers, stop).causes;
    outage.ways = WaysOut::atEnd(history, prices, stop);
    return outage;
}

} // namespace headroom
