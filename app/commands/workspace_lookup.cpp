#include "app/commands/workspace_lookup.h"

#include "app/invocation.h"
#include "core/history/consumer_directory.h"

namespace headroom {

std::vector<Consumer> workspacesNamed(const History& history, const QString& nameOrId) {
    const ConsumerDirectory& directory = history.directory(Dimension::Workspace);
    std::vector<Consumer> fitting;
    for (std::size_t place = 0; place < directory.size(); ++place) {
        if (isNamed(directory.at(place), nameOrId))
            fitting.push_back(directory.at(place));
    }
    return fitting;
}

Consumer workspaceNamed(const History& history, const QString& nameOrId) {
    const std::vector<Consumer> fitting = workspacesNamed(history, nameOrId);
    if (fitting.empty())
        throw Error(Text::tr(R"(This capacity has no workspace "%1". "headroom top --by workspace" lists them.)")
                        .arg(nameOrId));
    if (fitting.size() > 1)
        throw UsageError(Text::tr(R"(Several workspaces are called "%1". Give its id.)").arg(nameOrId));
    return fitting.front();
}

} // namespace headroom
