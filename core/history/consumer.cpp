#include "core/history/consumer.h"

#include "core/model/error.h"
#include "core/model/text.h"
#include "core/model/workload.h"

#include <tuple>

namespace headroom {

QString Consumer::title() const {
    if (by == Dimension::Workload)
        return workloadName(name);
    QString plain = name.empty() ? Text::tr("Not named") : qstr(name);
    if (distinction == Distinction::NotNeeded)
        return plain;
    if (distinction == Distinction::Kind)
        return Text::tr("%1 [%2]").arg(plain, qstr(kind));
    if (id.empty())
        return Text::tr("%1 [no id]").arg(plain);
    const std::string shownId = distinction == Distinction::ShortId ? id.substr(0, kShortIdLength) : id;
    return Text::tr("%1 [%2]").arg(plain, qstr(shownId));
}

QString Consumer::fullTitle() const {
    if (hasNamesakeInOtherWorkspace && !workspace.empty())
        return Text::tr("%1 in %2").arg(title(), qstr(workspace));
    return title();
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
