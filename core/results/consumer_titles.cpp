#include "core/results/consumer_titles.h"

#include "core/model/error.h"
#include "core/model/text.h"
#include "core/model/workload.h"

namespace headroom {

QString consumerTitle(const Consumer& consumer) {
    using Distinction = Consumer::Distinction;
    if (consumer.by == Dimension::Workload)
        return workloadName(consumer.name);
    if (consumer.isKnownOnlyById() && consumer.kind.empty())
        return qstr(consumer.id);
    if (consumer.isKnownOnlyById())
        return Text::tr("%1 [%2]").arg(qstr(consumer.kind), qstr(consumer.id.substr(0, kShortIdLength)));
    if (consumer.by == Dimension::Domain && consumer.name.empty())
        return Text::tr("In no known domain");
    QString name = consumer.name.empty() ? Text::tr("Not named") : qstr(consumer.name);
    if (consumer.distinction == Distinction::NotNeeded)
        return name;
    if (consumer.distinction == Distinction::Kind)
        return Text::tr("%1 [%2]").arg(name, qstr(consumer.kind));
    if (consumer.id.empty())
        return Text::tr("%1 [no id]").arg(name);
    const bool isShort = consumer.distinction == Distinction::ShortId;
    return Text::tr("%1 [%2]").arg(name, qstr(isShort ? consumer.id.substr(0, kShortIdLength) : consumer.id));
}

QString fullConsumerTitle(const Consumer& consumer) {
    if (consumer.hasNamesakeInOtherWorkspace && !consumer.workspace.empty())
        return Text::tr("%1 in %2").arg(consumerTitle(consumer), qstr(consumer.workspace));
    return consumerTitle(consumer);
}

QString changeTargetTitle(const Consumer& target) {
    if (target.by == Dimension::Workspace)
        return Text::tr("Workspace: %1").arg(consumerTitle(target));
    if (target.workspace.empty())
        return consumerTitle(target);
    return Text::tr("%1 (%2)").arg(consumerTitle(target), qstr(target.workspace));
}

} // namespace headroom
