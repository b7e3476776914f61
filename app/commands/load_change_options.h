#pragma once

#include "app/invocation.h"
#include "core/planning/cheapest/plan_subject.h"

namespace headroom {

/// --merge, --move-in and --move-out.
QList<QCommandLineOption> loadChangeOptions();
bool asksForLoadChange(const Invocation& call);
LoadChange loadChangeOf(const Invocation& call, const Accounts& accounts, const History& history);

/// A capacity's load with that change, over the range of the options.
PlanSubject changedSubjectOf(const Invocation& call, const Accounts& accounts, const History& history);
/// What to know about it, and which range it has.
QStringList changedLoadNotes(const PlanSubject& subject);

} // namespace headroom
