#include "core/results/money/plan_words.h"

#include "core/model/format.h"
#include "core/model/text.h"
#include "core/results/money/money_words.h"

#include <QLocale>

#include <bit>

namespace headroom {
namespace {

QString weekdayName(int day) {
    return QLocale().dayName(day % kDaysInWeek + 1, QLocale::ShortFormat);
}

QString daysText(const std::bitset<kDaysInWeek>& days) {
    if (days.all())
        return Text::tr("every day");
    QStringList parts;
    for (int first = 0; first < kDaysInWeek; ++first) {
        if (!days[first] || (first > 0 && days[first - 1]))
            continue;
        int last = first;
        while (last + 1 < kDaysInWeek && days[last + 1])
            ++last;
        parts << (last == first ? weekdayName(first) : weekdayName(first) + u'–' + weekdayName(last));
    }
    return parts.join(", ");
}

QString windowText(const DailyWindow& window) {
    const int end = window.fromHour + window.hours;
    const QString from = daysText(window.days) + ' ' + clockText(window.fromHour);
    if (end <= kHoursInDay)
        return Text::tr("%1 to %2").arg(from, clockText(end));
    const QString clock = clockText(end % kHoursInDay);
    if (window.days.count() > 1 && end < 2 * kHoursInDay)
        return Text::tr("%1 to %2 the next day").arg(from, clock);
    if (window.days.count() > 1)
        return Text::tr("%1 for %2 hours").arg(from, QString::number(window.hours));
    const int endDay = std::countr_zero(window.days.to_ulong()) + end / kHoursInDay;
    return Text::tr("%1 to %2 %3").arg(from, weekdayName(endDay), clock);
}

QStringList categoryNames(const Plan& plan) {
    QStringList names;
    for (const std::string_view category : plan.categories)
        names << qstr(category);
    return names;
}

QString sizeStep(const Plan& plan, const Capacity& capacity) {
    const QString sku = fabricSkuName(plan.baseCu());
    if (!isBilledAsF(familyOf(capacity.sku)))
        return Text::tr("Create an %1 capacity in the Azure portal, and move the workspaces of %2 to it.")
            .arg(sku, capacity.name);
    if (plan.baseCu() == capacity.baseCu)
        return {};
    if (plan.baseCu() == 0)
        return Text::tr(
                   "Scale %1 to F0 in the Azure portal. All its work is then billed on demand, which is in preview.")
            .arg(capacity.name);
    return Text::tr("Scale %1 to %2 in the Azure portal.").arg(capacity.name, sku);
}

QStringList scheduleSteps(const Plan& plan, const Today& today, const QTimeZone& zone) {
    const Schedule& schedule = plan.settings.schedule;
    const QString zoneName = QString::fromUtf8(zone.id());
    QStringList steps;
    if (schedule.raisedHours().any())
        steps << Text::tr("Have a runbook or a logic app scale it to %1 for %2 (%3), and back.")
                     .arg(fabricSkuName(schedule.raisedCu), windowsText(schedule.raisedHours()), zoneName);
    else if (today.scales)
        steps << Text::tr("Stop scaling it up and down.");
    if (schedule.paused.any())
        steps << Text::tr(
                     "Have a runbook or a logic app pause it for %1 (%2). Nothing ran in those hours, and nothing can.")
                     .arg(windowsText(schedule.paused), zoneName);
    else if (today.pauses)
        steps << Text::tr("Stop pausing it.");
    return steps;
}

} // namespace

QString clockText(int hour) {
    return QString::asprintf("%02d:00", hour);
}

QString windowsText(const WeekHours& hours) {
    QStringList parts;
    for (const DailyWindow& window : windowsOf(hours, AtMidnight::RunOn))
        parts << windowText(window);
    return parts.join("; ");
}

QString scheduleText(const Schedule& schedule) {
    QStringList parts;
    if (schedule.raisedHours().any())
        parts << Text::tr("%1 %2").arg(fabricSkuName(schedule.raisedCu), windowsText(schedule.raisedHours()));
    if (schedule.paused.any())
        parts << Text::tr("Paused %1").arg(windowsText(schedule.paused));
    return parts.join(". ");
}

QString planTitle(const Plan& plan) {
    const Schedule& schedule = plan.settings.schedule;
    const QString sku = fabricSkuName(plan.baseCu());
    if (plan.baseCu() == 0)
        return Text::tr("F0, with all work on demand");
    QStringList parts{(plan.isReserved() ? Text::tr("%1 reserved") : Text::tr("%1 pay-as-you-go")).arg(sku)};
    if (plan.isReserved() && roundedToCents(plan.cost.payAsYouGo) > 0 && schedule.raisedHours().none())
        parts.back() = Text::tr("%1 partly reserved").arg(sku);
    if (schedule.raisedHours().any())
        parts << Text::tr("scaled to %1 for %2 h a week")
                     .arg(fabricSkuName(schedule.raisedCu), QString::number(schedule.raisedHours().count()));
    if (schedule.paused.any())
        parts << Text::tr("paused for %1 h a week").arg(schedule.paused.count());
    if (!plan.categories.empty())
        parts << Text::tr("%1 on demand").arg(listText(categoryNames(plan)));
    if (plan.settings.paidOverage)
        parts << Text::tr("with capacity overage");
    return parts.join(", ");
}

QString todayTitle(const PlanAdvice& advice) {
    const Today& today = advice.subject.today;
    if (!advice.subject.change.mergedIds.isEmpty())
        return Text::tr("the capacities apart");
    QStringList parts{advice.subject.capacity.sku};
    if (advice.paid.cu > 0)
        parts.back() =
            (advice.paid.cu < advice.subject.capacity.baseCu ? Text::tr("%1 partly reserved") : Text::tr("%1 reserved"))
                .arg(parts.back());
    else if (isBilledAsF(familyOf(advice.subject.capacity.sku)))
        parts.back() = Text::tr("%1 pay-as-you-go").arg(parts.back());
    if (today.scales)
        parts << Text::tr("scaled at times");
    if (today.pauses)
        parts << Text::tr("paused at times");
    if (today.bills.overage > 0)
        parts << Text::tr("with capacity overage");
    return parts.join(", ");
}

QStringList stepsOf(const Plan& plan, const PlanAdvice& advice, const QTimeZone& zone) {
    constexpr int kMonthsInYear = 12;
    const PlanSubject& subject = advice.subject;
    const Prices& prices = subject.prices;
    QStringList steps;
    if (!subject.change.isEmpty())
        steps << Text::tr("Move the workspaces, in their settings or in Fabric's admin portal.");
    if (!subject.change.mergedIds.isEmpty())
        steps << Text::tr("Pause or delete the capacities that are then empty.");
    if (!plan.categories.empty())
        steps << Text::tr("Switch on on-demand billing for %1, in the capacity's settings. It is in preview, and needs "
                          "a quota.")
                     .arg(listText(categoryNames(plan)));
    if (plan.settings.paidOverage)
        steps << Text::tr("Switch on capacity overage in Fabric's admin portal, with a limit of %1 a day. The worst "
                          "day needed up to %2.")
                     .arg(format::cuHours(plan.overageLimitCuMs()),
                          format::number(toCuHours(plan.outcome.peakDayOverageCuMs)));
    else if (subject.today.bills.overage > 0)
        steps << Text::tr("Capacity overage is no longer needed. You can switch it off.");
    if (plan.cost.licences > 0 && subject.largestCu >= kFreeViewersFromCu)
        steps << Text::tr("Give each report viewer a licence, for %1 a month in all.")
                     .arg(prices.money(plan.cost.licences));
    const Today ownHabits = subject.change.mergedIds.isEmpty() ? subject.today : Today();
    steps << sizeStep(plan, subject.capacity) << scheduleSteps(plan, ownHabits, zone);
    if (plan.newReservedCu > 0)
        steps << Text::tr(
                     "Reserve %1 CU for a year in the Azure portal. That commits %2, so look at the forecast first.")
                     .arg(format::number(plan.newReservedCu),
                          prices.money(kMonthsInYear * (plan.cost.reserved - advice.paid.monthlyCost)));
    steps.removeAll(QString());
    return steps.isEmpty() ? QStringList{Text::tr("Nothing has to change.")} : steps;
}

} // namespace headroom
