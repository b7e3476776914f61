#pragma once

#include <QString>

namespace headroom {

/// Whether an error says that Fabric rejects the work of the capacity that hosts the eventhouse.
bool saysCapacityIsThrottled(const QString& error);

/// Whether an error says that a query passed one of Kusto's limits on size, memory or time, so that a smaller one would
/// do. Other limits are "exceeded" too, and no smaller query helps with those.
bool saysQueryIsTooLarge(const QString& error);

} // namespace headroom
