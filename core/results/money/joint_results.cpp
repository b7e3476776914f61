#include "core/results/money/joint_results.h"

#include "core/model/format.h"
#include "core/results/money/forecast_results.h"
#include "core/results/money/money_words.h"
#include "core/results/money/plan_results.h"
#include "core/results/money/plan_words.h"
#include "core/results/table_export.h"

#include <ranges>

namespace headroom {
namespace {

using JointPart = JointPlan::Part;

template <class AmountOf>
CurrencyTotals totalsOfJoint(const JointPlan& joint, AmountOf amountOf) {
    CurrencyTotals totals;
    for (const JointPlan::Total& total : joint.totals)
        totals.add(total.currency, std::invoke(amountOf, total));
    return totals;
}

QString reservePoint(const JointPlan& joint) {
    QStringList amounts;
    for (const JointPlan::Purchase& purchase : joint.purchases) {
        const QString cu = format::number(purchase.cu);
        const QString cost = purchase.prices.money(purchase.cu * kHoursPerMonth * purchase.prices.reservedPerCuHour());
        amounts << (purchase.region.isEmpty() ? Text::tr("%1 CU for %2 a month").arg(cu, cost)
                                              : Text::tr("%1 CU in %2 for %3 a month").arg(cu, purchase.region, cost));
    }
    if (amounts.isEmpty())
        return Text::tr("There is nothing more worth reserving.");
    QString point =
        (joint.reservations.empty() ? Text::tr("Reserve %1, shared by the capacities.")
                                    : Text::tr("Beside your reservations, reserve %1, shared by the capacities."))
            .arg(amounts.join("; "));
    if (std::ranges::any_of(joint.purchases, &QString::isEmpty, &JointPlan::Purchase::region))
        point += ' ' +
                 Text::tr("A reservation covers one region. Capacities without a known region are taken to share one.");
    return point;
}

QString idleReservationPoint(const JointPlan& joint) {
    if (joint.reservations.empty())
        return {};
    const Day firstEnd = std::ranges::min(joint.reservations, {}, &Reservation::end).end;
    return Text::tr("Reservations that run count in full, so shrinking below them saves nothing. The first ends on %1, "
                    "and each capacity's own plan says what to renew.")
        .arg(format::date(firstEnd - std::chrono::days(1)));
}

QString jointHeadline(const JointPlan& joint) {
    const CurrencyTotals saved = totalsOfJoint(joint, [](const JointPlan::Total& total) {
        return total.today - total.planned >= 1 ? total.today - total.planned : kUnknown;
    });
    const CurrencyTotals added = totalsOfJoint(joint, [](const JointPlan::Total& total) {
        return total.planned - total.today >= 1 ? total.planned - total.today : kUnknown;
    });
    const QString planned = totalsText(plannedTotalsOf(joint));
    if (saved.all().empty() && added.all().empty())
        return Text::tr("Together they cost %1 a month, and no plan saves on that.").arg(planned);
    QStringList sentences{Text::tr("Planned together, they cost %1 a month, against %2 today.")
                              .arg(planned, totalsText(totalsOfJoint(joint, &JointPlan::Total::today)))};
    if (!saved.all().empty())
        sentences << Text::tr("That saves %1.").arg(totalsText(saved));
    if (!added.all().empty())
        sentences << Text::tr("Ending the throttling costs %1 more.").arg(totalsText(added));
    return sentences.join(' ');
}

} // namespace

QString titleOfPart(const JointPlan::Part& part) {
    if (part.plan)
        return planTitle(*part.plan);
    return part.advice.plans.empty() ? Text::tr("No SKU is enough")
                                     : Text::tr("As today: %1").arg(todayTitle(part.advice));
}

double costOfPart(const JointPlan::Part& part) {
    return roundedToCents(part.monthlyCost);
}

CurrencyTotals plannedTotalsOf(const JointPlan& joint) {
    return totalsOfJoint(joint, &JointPlan::Total::planned);
}

Conclusion jointConclusion(const JointPlan& joint, const QTimeZone& zone) {
    Conclusion conclusion{.headline = Text::tr("No F capacity has load to plan by in this range.")};
    if (!joint.parts.empty()) {
        conclusion.headline = jointHeadline(joint);
        conclusion.points << reservePoint(joint) << idleReservationPoint(joint);
    }
    const auto addPoint = [&](const QString& sentence, auto&& capacities) {
        QStringList names;
        for (const Capacity& capacity : capacities)
            names << capacity.name;
        if (!names.isEmpty())
            conclusion.points << sentence.arg(listText(names));
    };
    const auto capacitiesWhere = [&](auto test) {
        return joint.parts | std::views::filter(test) |
               std::views::transform([](const JointPart& part) { return part.advice.subject.capacity; });
    };
    addPoint(Text::tr("Not certain for %1. Each one's own plan says why."),
             capacitiesWhere([](const JointPart& part) { return !part.advice.isCertain(); }));
    addPoint(Text::tr("Growing, so see its forecast before you reserve for a year: %1."),
             capacitiesWhere([](const JointPart& part) { return part.forecast && part.forecast->isGrowing(); }));
    addPoint(Text::tr("Kept on F64, since below it each viewer needs a licence: %1."),
             capacitiesWhere([](const JointPart& part) {
                 return part.plan && part.plan->baseCu() == kFreeViewersFromCu && part.advice.smallerWithLicencesCu;
             }));
    addPoint(Text::tr("Judged on the last five weeks, since the load has risen: %1."),
             capacitiesWhere([&](const JointPart& part) {
                 const PlanSubject& subject = part.advice.subject;
                 const TimeRange whole = joint.range.within(subject.capacity.span);
                 return whole.length() <= kLongestPlannedRange && subject.recorded.range.start > whole.start;
             }));
    addPoint(Text::tr("Left out, as no F SKU: %1."), joint.notFabricSkus);
    addPoint(Text::tr("Left out, with no load to replay in this range: %1."), joint.withoutLoad);
    conclusion.points << judgedRangeSentence(joint.range, zone) + ' ' +
                             Text::tr("Each row is priced on its own, so the rows may not add up to the total.");
    conclusion.points.removeAll(QString());
    return conclusion;
}

Table jointTable(const JointPlan& joint) {
    using Entry = const JointPart&;
    const CurrencyTotals totals = plannedTotalsOf(joint);
    const auto money = [&](const QString& title, const QString& key) {
        return moneyColumn({.title = title, .kind = ColumnKind::WholeMoney, .key = key}, totals);
    };
    const auto savingOf = [](Entry r) { return roundedToCents(r.advice.todaysCost().total() - r.monthlyCost); };
    std::vector<JointPart> parts = joint.parts;
    std::ranges::stable_sort(parts, std::greater(), [&](Entry r) { return knownOr(savingOf(r), 0); });
    TableBuilder builder(std::move(parts));
    builder.column({.title = Text::tr("Capacity"), .key = "capacity"},
                   [](Entry r) { return r.advice.subject.capacity.name; });
    builder.linksTo([](Entry r) { return Link{.to = Link::To::Plan, .capacityId = r.advice.subject.capacity.id}; });
    builder.column({.title = Text::tr("SKU now"), .key = "current_sku"},
                   [](Entry r) { return r.advice.subject.capacity.sku; });
    builder.column(
        {.title = Text::tr("Would throttle"), .kind = ColumnKind::Minutes, .key = "current_throttled_minutes"},
        [](Entry r) { return minutesOf(r.advice.subject.today.outcome.throttled()); });
    builder.column({.title = Text::tr("Runs out"),
                    .help = Text::tr("When the SKU that it has now is likely to throttle, by its forecast."),
                    .key = "runs_out"},
                   [](Entry r) { return r.forecast ? runningOutText(*r.forecast) : QString(); });
    builder.column({.title = Text::tr("Cheapest plan"), .key = "title"}, titleOfPart);
    builder.column(money(Text::tr("Today"), "current_monthly_cost"),
                   [](Entry r) { return roundedToCents(r.advice.todaysCost().total()); });
    builder.column(money(Text::tr("Planned"), "monthly_cost"), costOfPart);
    builder.column(money(Text::tr("Saves"), "monthly_saving"), savingOf);
    builder.column(currencyColumn(totals), [](Entry r) { return r.advice.subject.prices.currency; });
    builder.column({.title = Text::tr("Certain"), .kind = ColumnKind::Flag, .key = "certain"},
                   [](Entry r) { return r.advice.isCertain(); });
    return builder.build();
}

std::string jointJson(const JointPlan& joint) {
    using Purchase = const JointPlan::Purchase&;
    TableBuilder purchases(joint.purchases);
    purchases.column({.key = "region"}, [](Purchase r) { return textOrNothing(r.region); });
    purchases.column({.key = "cu"}, [](Purchase r) { return r.cu; });
    purchases.column({.key = "currency"}, [](Purchase r) { return r.prices.currency; });

    using Total = const JointPlan::Total&;
    TableBuilder totals(joint.totals);
    totals.column({.key = "currency"}, [](Total r) { return r.currency; });
    totals.column({.key = "current_monthly_cost"}, [](Total r) { return roundedToCents(r.today); });
    totals.column({.key = "monthly_cost"}, [](Total r) { return roundedToCents(r.planned); });
    totals.column({.key = "monthly_saving"}, [](Total r) { return roundedToCents(r.today - r.planned); });

    std::string json;
    for (const auto& [key, table] : {std::pair("capacities", jointTable(joint)),
                                     std::pair("reserve", purchases.build()), std::pair("totals", totals.build())}) {
        json += (json.empty() ? "{\"" : ",\"") + std::string(key) + "\": ";
        writeForScripts(table, TableFormat::Json, [&](std::string_view text) { json += text; });
    }
    return json + "}\n";
}

} // namespace headroom
