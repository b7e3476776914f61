#pragma once

#include "core/history/consumer.h"
#include "core/history/history.h"

namespace headroom {

/// Splits the capacity overage that was billed in a period. Each timepoint's goes by the load of the hour up to it.
/// The result is by the consumer's place in its directory, and lacks the part that no operation explains.
std::vector<double> overageCuMsByConsumer(const History& history, TimeRange period, Dimension by,
                                          const std::stop_token& stop);

} // namespace headroom
