#include "core/results/money/joint_results.h"

#include "core/model/format.h"
#include "core/results/consumer_titles.h"
#include "core/results/money/money_words.h"
#include "core/results/money/plan_results.h"
#include "core/results/money/plan_words.h"
#include "core/results/sizing_results.h"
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

QString titleOfPart(const JointPart& part) {
    if (part.plan)
        return planTitle(*part.plan);
    return part.advice.plans.empty() ? Text::tr("No SKU is enough")
                                     : Text::tr("As today: %1").arg(todayTitle(part.advice));
}

double costOfPart(const JointPart& part) {
    return roundedToCents((part.plan ? part.plan->cost : part.advice.todaysCost()).total());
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
    return Text::tr(
        "Reservations that run count in full, today and in the plan, so shrinking below them saves nothing.");
}

QString jointHeadline(const JointPlan& joint) {
    const CurrencyTotals saved = totalsOfJoint(joint, [](const JointPlan::Total& total) {
        return total.today - total.planned >= 1 ? total.today - total.planned : kUnknown;
    });
    const CurrencyTotals added = totalsOfJoint(joint, [](const JointPlan::Total& total) {
        return total.planned - total.today >= 1 ? total.planned - total.today : kUnknown;
    });
    const QString planned = totalsText(totalsOfJoint(joint, &JointPlan::Total::planned));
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

QString throttlingSentence(const MoveOutcome::Side& side, const JointPlan& before) {
    const auto same = std::ranges::find(before.parts, side.capacity.id,
                                        [](const JointPart& part) { return part.advice.subject.capacity.id; });
    const Timepoints throttled = side.played.summary.values.timeThrottled();
    const QString was = format::duration(same->advice.subject.today.outcome.throttled());
    if (throttled == 0s)
        return Text::tr("On its %1, %2 would throttle nobody.").arg(side.capacity.sku, side.capacity.name);
    return Text::tr("On its %1, %2 would throttle for %3, against %4 now.")
        .arg(side.capacity.sku, side.capacity.name, format::duration(throttled), was);
}

QString moveSavingSentence(const MoveOutcome& outcome) {
    const CurrencyTotals before = totalsOfJoint(outcome.before, &JointPlan::Total::planned);
    const CurrencyTotals after = totalsOfJoint(outcome.after, &JointPlan::Total::planned);
    if (before.all().size() != 1 || after.all().size() != 1)
        return Text::tr("At their cheapest they cost %1 a month after, and %2 before. Currencies are not compared.")
            .arg(totalsText(after), totalsText(before));
    const double saving = before.all().front().amount - after.all().front().amount;
    if (std::abs(saving) < 1)
        return Text::tr("It saves nothing: at their cheapest they cost %1 a month either way.").arg(totalsText(after));
    return (saving > 0 ? Text::tr("It saves %1 a month: at their cheapest they cost %2 after, and %3 before.")
                       : Text::tr("It costs %1 a month more: at their cheapest they cost %2 after, and %3 before."))
        .arg(moneyText(std::abs(saving), after.all().front().currency), totalsText(after), totalsText(before));
}

} // namespace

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
    addPoint(Text::tr("Kept on F64, since below it each viewer needs a licence: %1."),
             capacitiesWhere([](const JointPart& part) {
                 return part.plan && part.plan->baseCu() == kFreeViewersFromCu && part.advice.smallerWithLicencesCu;
             }));
    addPoint(Text::tr("Left out, as no F SKU: %1."), joint.notFabricSkus);
    addPoint(Text::tr("Left out, with no load to replay in this range: %1."), joint.withoutLoad);
    conclusion.points << judgedRangeSentence(joint.range, zone) + ' ' +
                             Text::tr("Each row is priced on its own, so the rows may add up to more than the total.");
    conclusion.points.removeAll(QString());
    return conclusion;
}

Table jointTable(const JointPlan& joint) {
    using Entry = const JointPart&;
    const CurrencyTotals totals = totalsOfJoint(joint, &JointPlan::Total::planned);
    const auto money = [&](const QString& title, const QString& key) {
        return moneyColumn({.title = title, .kind = ColumnKind::WholeMoney, .key = key}, totals);
    };
    const auto savingOf = [](Entry r) { return r.plan ? roundedToCents(r.advice.savingOf(*r.plan)) : 0; };
    std::vector<JointPart> parts = joint.parts;
    std::ranges::stable_sort(parts, std::greater(), [&](Entry r) { return knownOr(savingOf(r), 0); });
    TableBuilder builder(std::move(parts));
    builder.column({.title = Text::tr("Capacity"), .key = "capacity"},
                   [](Entry r) { return r.advice.subject.capacity.name; });
    builder.linksTo([](Entry r) { return Link{.to = Link::To::Plan, .capacityId = r.advice.subject.capacity.id}; });
    builder.column({.title = Text::tr("SKU now"), .key = "current_sku"},
                   [](Entry r) { return r.advice.subject.capacity.sku; });
    builder.column(
        {.title = Text::tr("Throttled now"), .kind = ColumnKind::Minutes, .key = "current_throttled_minutes"},
        [](Entry r) { return minutesOf(r.advice.subject.today.outcome.throttled()); });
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

Conclusion moveConclusion(const MoveOutcome& outcome, const QTimeZone& zone) {
    const Capacity& to = outcome.before.parts.front().advice.subject.capacity;
    const Capacity& from = outcome.before.parts.back().advice.subject.capacity;
    const QString move =
        outcome.move.workspace
            ? Text::tr("%1 moves from %2 to %3.").arg(consumerTitle(*outcome.move.workspace), from.name, to.name)
            : Text::tr("%1 is merged into %2.").arg(from.name, to.name);
    QStringList throttling;
    for (const MoveOutcome::Side& side : outcome.sidesAfter)
        throttling << throttlingSentence(side, outcome.before);
    QStringList points{throttling.join(' ')};
    if (regionsOf(std::array{from, to}).size() > 1)
        points << Text::tr("They are in different regions. Most Fabric items cannot be moved between regions.");
    for (const JointPart& part : outcome.after.parts)
        points << doubtPoints(part.advice.subject.doubts) << changedLoadPoints(part.advice.subject);
    points << judgedRangeSentence(outcome.before.range, zone);
    points.removeDuplicates();
    return {.headline = move + ' ' + moveSavingSentence(outcome), .points = points};
}

Table moveTable(const MoveOutcome& outcome) {
    struct MoveRow {
        QString when;
        JointPart part;
        Timepoints throttled;
    };
    using Entry = const MoveRow&;
    std::vector<MoveRow> rows;
    for (const JointPart& part : outcome.before.parts)
        rows.push_back(
            {.when = Text::tr("Before"), .part = part, .throttled = part.advice.subject.today.outcome.throttled()});
    for (const auto& [part, side] : std::views::zip(outcome.after.parts, outcome.sidesAfter))
        rows.push_back(
            {.when = Text::tr("After"), .part = part, .throttled = side.played.summary.values.timeThrottled()});

    const CurrencyTotals totals = totalsOfJoint(outcome.before, &JointPlan::Total::planned);
    TableBuilder builder(std::move(rows));
    builder.column({.title = Text::tr("When")}, [](Entry r) { return r.when; });
    builder.column({.title = Text::tr("Capacity")}, [](Entry r) { return r.part.advice.subject.capacity.name; });
    builder.column({.title = Text::tr("SKU now")}, [](Entry r) { return r.part.advice.subject.capacity.sku; });
    builder.column({.title = Text::tr("Throttled on it"), .kind = ColumnKind::Minutes},
                   [](Entry r) { return minutesOf(r.throttled); });
    builder.column({.title = Text::tr("Cheapest plan")}, [](Entry r) { return titleOfPart(r.part); });
    builder.column(moneyColumn({.title = Text::tr("Monthly"), .kind = ColumnKind::WholeMoney}, totals),
                   [](Entry r) { return costOfPart(r.part); });
    builder.column(currencyColumn(totals), [](Entry r) { return r.part.advice.subject.prices.currency; });
    return builder.build();
}

} // namespace headroom
