#include "core/results/money/move_results.h"

#include "core/model/format.h"
#include "core/results/consumer_titles.h"
#include "core/results/money/joint_results.h"
#include "core/results/money/money_words.h"
#include "core/results/money/plan_results.h"
#include "core/results/sizing_results.h"

#include <ranges>

namespace headroom {
namespace {

QString throttlingSentence(const MoveOutcome::Side& side, const JointPlan& before) {
    const auto same = std::ranges::find(before.parts, side.capacity.id,
                                        [](const JointPlan::Part& part) { return part.advice.subject.capacity.id; });
    const Timepoints throttled = side.played.summary.values.timeThrottled();
    const QString was = format::duration(same->advice.subject.today.outcome.throttled());
    const QString setUp = side.settings.paidOverage ? Text::tr("%1 with capacity overage").arg(side.sku()) : side.sku();
    if (throttled == 0s)
        return Text::tr("On its %1, %2 would throttle nobody.").arg(setUp, side.capacity.name);
    return Text::tr("On its %1, %2 would throttle for %3, against %4 with its own load.")
        .arg(setUp, side.capacity.name, format::duration(throttled), was);
}

QString moveSavingSentence(const MoveOutcome& outcome) {
    const CurrencyTotals before = plannedTotalsOf(outcome.before);
    const CurrencyTotals after = plannedTotalsOf(outcome.after);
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
    for (const JointPlan::Part& part : outcome.after.parts)
        points << doubtPoints(part.advice.subject.doubts) << changedLoadPoints(part.advice.subject);
    if (outcome.move.workspace)
        points << Text::tr("On-demand billing is not searched, before or after.");
    points << judgedRangeSentence(outcome.before.range, zone);
    points.removeDuplicates();
    return {.headline = move + ' ' + moveSavingSentence(outcome), .points = points};
}

Table moveTable(const MoveOutcome& outcome) {
    struct MoveRow {
        QString when;
        JointPlan::Part part;
        Timepoints throttled;
    };
    using Entry = const MoveRow&;
    std::vector<MoveRow> rows;
    rows.reserve(outcome.before.parts.size() + outcome.after.parts.size());
    for (const JointPlan::Part& part : outcome.before.parts)
        rows.push_back(
            {.when = Text::tr("Before"), .part = part, .throttled = part.advice.subject.today.outcome.throttled()});
    for (const auto& [part, side] : std::views::zip(outcome.after.parts, outcome.sidesAfter))
        rows.push_back(
            {.when = Text::tr("After"), .part = part, .throttled = side.played.summary.values.timeThrottled()});

    const CurrencyTotals totals = plannedTotalsOf(outcome.before);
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

QString keptApartPoint(const JointPlan& apart, const PlanAdvice& merged) {
    const CurrencyTotals totals = plannedTotalsOf(apart);
    QString sentence = Text::tr("Kept apart, at their cheapest, they cost %1 a month.").arg(totalsText(totals));
    const Prices& prices = merged.subject.prices;
    const CurrencyTotal* const alike = totals.find(prices.currency);
    if (totals.all().size() != 1 || alike == nullptr || merged.terms.viewers)
        return sentence;
    const double saving = alike->amount - merged.plans.front().cost.total();
    const QString verdict =
        saving > 0 ? Text::tr("So the merge itself saves %1.") : Text::tr("So the merge itself costs %1 more.");
    return sentence + ' ' + verdict.arg(prices.money(std::abs(saving)));
}

} // namespace headroom
