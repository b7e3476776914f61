#include "core/history/consumer.h"

#include <string>
#include <tuple>

namespace headroom {

Consumer Consumer::ofWorkload(std::string_view code) {
    const auto text = std::make_shared<const std::string>(code);
    return {.by = Dimension::Workload, .name = *text, .textOwner = text};
}

std::weak_ordering Consumer::operator<=>(const Consumer& other) const {
    if (!id.empty() || !other.id.empty())
        return std::tie(by, id) <=> std::tie(other.by, other.id);
    if (!workspaceId.empty() || !other.workspaceId.empty())
        return std::tie(by, id, workspaceId, name, kind) <=>
               std::tie(other.by, other.id, other.workspaceId, other.name, other.kind);
    return std::tie(by, workspace, name, kind) <=> std::tie(other.by, other.workspace, other.name, other.kind);
}

} // namespace headroom
