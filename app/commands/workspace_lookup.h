#pragma once

#include "core/history/consumer.h"
#include "core/history/history.h"

namespace headroom {

/// Those of a capacity that have this name or id.
std::vector<Consumer> workspacesNamed(const History& history, const QString& nameOrId);
/// The only one. Throws if there is none, or several.
Consumer workspaceNamed(const History& history, const QString& nameOrId);

} // namespace headroom
