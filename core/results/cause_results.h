#pragma once

#include "core/history/causes.h"
#include "core/results/table.h"

/// The sentences for what causes.h finds. They give amounts and no shares, which only the tables give.
namespace headroom {

/// What caused an incident, or why that is not known, in a sentence or two.
QString causeHeadline(const Causes& causes);
/// What the headline rests on, and the harm done, a sentence each.
QStringList causeEvidence(const Attribution& attribution, const QTimeZone& zone);
/// For a list of incidents: the cause's name, or a few words on why there is none.
QString causeLabel(const Causes& causes);
/// Nothing unless an item is named as the cause.
std::optional<Link> linkToCause(const std::optional<Causes>& causes, const QString& capacityId);
Link linkTo(const Incident& incident, const QString& capacityId);
/// The name that scripts see, such as "no_history".
QString findingCode(CauseFinding finding);

struct CauseColumns {
    bool shares = true;
    /// How often and when each item ran.
    bool runs = true;
};

Table causeTable(const Causes& causes, CauseColumns columns = {});
Table affectedTable(const Attribution& attribution, bool withUsers);

} // namespace headroom
