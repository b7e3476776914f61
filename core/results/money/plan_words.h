#pragma once

#include "core/planning/cheapest/plan_advice.h"

#include <QStringList>

namespace headroom {

/// "F64 reserved, with capacity overage".
QString planTitle(const Plan& plan);
/// The same for how a capacity is run now.
QString todayTitle(const PlanAdvice& advice);
/// "Mon–Fri 08:00 to 18:00". A window that runs past midnight names the day on which it ends.
QString windowsText(const WeekHours& hours);
/// "Pause Mon–Thu 19:00 to 07:00 the next day"; empty without a schedule.
QString scheduleText(const Schedule& schedule);
/// "08:00".
QString clockText(int hour);

/// What to do in Azure and Fabric, in order.
QStringList stepsOf(const Plan& plan, const PlanAdvice& advice, const QTimeZone& zone);

} // namespace headroom
