#include "core/results/money/plan_results.h"

#include "core/model/format.h"
#include "core/model/text.h"
#include "core/output/json_text.h"
#include "core/results/consumer_titles.h"
#include "core/results/money/money_words.h"
#include "core/results/money/plan_words.h"
#include "core/results/sizing_results.h"
#include "core/results/table_export.h"

#include <ranges>

namespace headroom {
namespace {

struct PlanRow {
    QString title;
    /// Nothing for today.
    std::optional<Plan> plan;
    MonthlyCost cost;
    double saving = kUnknown;
    Timepoints throttled{};
};

PlanRow planRowOf(const Plan& plan, const PlanAdvice& advice) {
    return {.title = planTitle(plan),
            .plan = plan,
            .cost = plan.cost,
            .saving = advice.savingOf(plan),
            .throttled = plan.outcome.throttled()};
}

QString againstTodaySentence(const PlanAdvice& advice, const Plan& plan) {
    const Prices& prices = advice.subject.prices;
    const double saving = advice.savingOf(plan);
    const QString today = advice.subject.today.prices.money(advice.todaysCost().total());
    const QString throttled = format::duration(advice.subject.today.outcome.throttled());
    if (familyOf(advice.subject.capacity.sku) == SkuFamily::Trial)
        return Text::tr("The trial is free while it lasts.");
    if (!isKnown(saving))
        return Text::tr("Give today's price, in %1, to see what that saves.").arg(prices.currency);
    if (advice.isTodayEnough())
        return (saving >= 0 ? Text::tr("That saves %1 against today's %2.")
                            : Text::tr("That is %1 more than today's %2."))
            .arg(prices.money(std::abs(saving)), today);
    const LoadChange& change = advice.subject.change;
    if (!change.movedIn.empty() || !change.movedOut.empty())
        return Text::tr("On today's way, for %1, the changed load would throttle for %2.").arg(today, throttled);
    return (saving >= 0 ? Text::tr("That saves %1 against today's %2, which would throttle for %3.")
                        : Text::tr("That is %1 more than today's %2, which would throttle for %3."))
        .arg(prices.money(std::abs(saving)), today, throttled);
}

QString planHeadline(const PlanAdvice& advice) {
    const Plan& best = advice.plans.front();
    const Prices& prices = advice.subject.prices;
    if (advice.keepsToday()) {
        const QString sentence =
            advice.isCertain()
                ? Text::tr("Keep %1, for %2 a month. No plan saves enough to change it.")
                : Text::tr("Not certain, but keep %1, for %2 a month. No plan saves enough to change it.");
        return sentence.arg(todayTitle(advice), prices.money(advice.todaysCost().total()));
    }
    const QString sentence = advice.isCertain()
                                 ? Text::tr("The cheapest plan is %1: %2 a month.")
                                 : Text::tr("Not certain, but the cheapest plan for this data is %1: %2 a month.");
    return sentence.arg(planTitle(best), prices.money(best.cost.total())) + ' ' + againstTodaySentence(advice, best);
}

/// What can be done without a year's commitment.
QString uncommittedPoint(const PlanAdvice& advice) {
    const auto plan = std::ranges::find(advice.plans, 0.0, &Plan::newReservedCu);
    if (plan == advice.plans.begin() || plan == advice.plans.end())
        return {};
    return Text::tr("Without a new reservation, the cheapest is %1: %2 a month.")
        .arg(planTitle(*plan), advice.subject.prices.money(plan->cost.total()));
}

QString oneOffsPoint(const PlanAdvice& advice, const QTimeZone& zone) {
    if (!advice.withoutOneOffs)
        return {};
    const PlanAdvice::WithoutOneOffs& without = *advice.withoutOneOffs;
    const Prices& prices = advice.subject.prices;
    QStringList named;
    for (const OneOff& oneOff : without.oneOffs)
        named << Text::tr("%1 on %2 (%3 at list price)")
                     .arg(oneOff.cause ? fullConsumerTitle(*oneOff.cause) : Text::tr("a peak"),
                          format::date(dateOf(oneOff.range.start, zone)),
                          prices.money(prices.ofUsage(oneOff.excessCuMs)));
    const bool isOne = named.size() == 1;
    const QString decides =
        isOne ? Text::tr("By size alone the load needs %1, and would fit %2 but for a one-off: %3.")
              : Text::tr("By size alone the load needs %1, and would fit %2 but for a few one-offs: %3.");
    const QString instead = isOne ? Text::tr("If that will not come again, the cheapest is %1: %2 a month, %3 less.")
                                  : Text::tr("If they will not come again, the cheapest is %1: %2 a month, %3 less.");
    const double cost = without.cheapest.cost.total();
    const double saving = advice.plans.front().cost.total() - cost;
    const QString first = decides.arg(fabricSkuName(without.withCu), fabricSkuName(without.withoutCu), listText(named));
    if (saving < 1)
        return first + ' ' + Text::tr("The cheapest plan costs the same either way.");
    return first + ' ' + instead.arg(planTitle(without.cheapest), prices.money(cost), prices.money(saving));
}

QString jobMovePoint(const PlanAdvice& advice, const QTimeZone& zone) {
    if (!advice.jobMove)
        return {};
    const JobMove& move = *advice.jobMove;
    const auto timeText = [&](Instant time) {
        return QLocale().toString(dateTimeOf(time, zone), move.isWeekly ? "ddd HH:mm" : "HH:mm");
    };
    const QString sentence =
        move.shift > 0h
            ? Text::tr("Starting %1 %2 h later, at %3 instead of %4, would let %5 carry the load with no other change.")
            : Text::tr(
                  "Starting %1 %2 h earlier, at %3 instead of %4, would let %5 carry the load with no other change.");
    return sentence.arg(fullConsumerTitle(move.item), QString::number(std::chrono::abs(move.shift).count()),
                        timeText(move.start + move.shift), timeText(move.start), advice.subject.capacity.sku);
}

QStringList planSidePoints(const PlanAdvice& advice) {
    const PlanSubject& subject = advice.subject;
    const Plan& best = advice.plans.front();
    QStringList points;
    if (subject.risePct)
        points << Text::tr("The last week's load is %1 above this range's usual. If that lasts, plan on the last weeks "
                           "alone, as overage and on-demand usage would cost more than here.")
                      .arg(format::percent(std::round(*subject.risePct)));
    if (best.outcome.unbilledOverageCuMs > 0)
        points << Text::tr(
                      "The range ends in an overload. Work that is booked already would add at least %1 of overage.")
                      .arg(subject.prices.money(subject.prices.ofOverage(best.outcome.unbilledOverageCuMs)));
    if (advice.paid.cu > 0)
        points << paidReservationPoint(advice.paid);
    if (const std::optional<Plan>& later = advice.afterReservations)
        points << Text::tr("Before you renew: with no reservation left, the cheapest is %1, for %2 a month.")
                      .arg(planTitle(*later), subject.prices.money(later->cost.total()));
    if (advice.smallerWithLicencesCu)
        points << unknownViewersPoint(*advice.smallerWithLicencesCu);
    if (!advice.keepsToday() && best.baseCu() > 0 && best.baseCu() < subject.capacity.baseCu)
        points << shrinkingLimitsPoint(best.baseCu(), subject.capacity.baseCu);
    if (subject.recorded.values.timeIn(Stage::SurgeProtection) > 0s)
        points << Text::tr("Surge protection rejected jobs, so no plan goes below %1.").arg(subject.capacity.sku);
    return points;
}

void addPlanColumns(TableBuilder<PlanRow>& builder, const Prices& prices) {
    using Entry = const PlanRow&;
    const auto forScripts = [&](const QString& key, const std::function<Value(const Plan&)>& value) {
        builder.column({.key = key}, [value](Entry r) { return value(r.plan.value()); });
    };
    const auto addMoney = [&](TableColumn column, const std::function<double(Entry)>& amount) {
        column.kind = ColumnKind::WholeMoney;
        if (column.isDetail && std::ranges::none_of(*builder.rows(), [&](Entry r) { return amount(r) > 0; }))
            column.title.clear();
        builder.column(inMoney(column, prices), [amount](Entry r) { return roundedToCents(amount(r)); });
    };
    const auto addPart = [&](const QString& title, const QString& key, double MonthlyCost::* part) {
        addMoney({.title = title, .key = key, .isDetail = true}, [part](Entry r) { return r.cost.*part; });
    };

    builder.column({.title = Text::tr("Plan"), .key = "title"}, [](Entry r) { return r.title; });
    forScripts("sku", [](const Plan& plan) { return fabricSkuName(plan.baseCu()); });
    forScripts("billing", [](const Plan& plan) { return QString(plan.isReserved() ? "reserved" : "pay_as_you_go"); });
    forScripts("paid_overage", [](const Plan& plan) { return plan.settings.paidOverage; });
    addMoney({.title = Text::tr("Monthly"),
              .help = Text::tr("The whole bill for 730 hours, with viewers' licences."),
              .key = "monthly_cost"},
             [](Entry r) { return r.cost.total(); });
    addMoney({.title = Text::tr("Saves"),
              .help = Text::tr("Against today. With a minus sign it costs more."),
              .key = "monthly_saving"},
             [](Entry r) { return r.saving; });
    builder.column({.title = Text::tr("Throttled"), .kind = ColumnKind::Minutes, .key = "throttled_minutes"},
                   [](Entry r) { return minutesOf(r.throttled); });
    addPart(Text::tr("Reserved"), "monthly_reserved_cost", &MonthlyCost::reserved);
    addPart(Text::tr("By the hour"), "monthly_pay_as_you_go_cost", &MonthlyCost::payAsYouGo);
    addPart(Text::tr("Pauses"), "monthly_pause_cost", &MonthlyCost::pauseBills);
    addPart(Text::tr("Overage"), "monthly_overage_cost", &MonthlyCost::overage);
    addPart(Text::tr("On demand"), "monthly_on_demand_cost", &MonthlyCost::onDemand);
    addPart(Text::tr("Licences"), "monthly_licence_cost", &MonthlyCost::licences);
    forScripts("reserve_cu", [](const Plan& plan) { return plan.newReservedCu; });
    forScripts("overage_limit_cu_hours", [](const Plan& plan) {
        return plan.settings.paidOverage ? toCuHours(plan.overageLimitCuMs()) : kUnknown;
    });
    forScripts("currency", [currency = prices.currency](const Plan&) { return currency; });
}

std::string jsonListOf(const std::vector<std::string>& texts) {
    std::string json;
    for (const std::string& text : texts)
        appendJsonString(json += json.empty() ? "" : ", ", text);
    return '[' + json + ']';
}

/// Each entry ends with its day, at 24:00 at the latest.
std::string scheduleJson(const Schedule& schedule) {
    constexpr std::array kDayCodes{"mon", "tue", "wed", "thu", "fri", "sat", "sun"};
    std::string json;
    const auto add = [&](const WeekHours& hours, const Value& sku) {
        for (const DailyWindow& window : windowsOf(hours, AtMidnight::End)) {
            std::vector<std::string> days;
            for (std::size_t day = 0; day < kDayCodes.size(); ++day) {
                if (window.days[day])
                    days.emplace_back(kDayCodes[day]);
            }
            const std::array<Value, 3> values{clockText(window.fromHour), clockText(window.fromHour + window.hours),
                                              sku};
            json += json.empty() ? "" : ", ";
            json += "{\"days\": " + jsonListOf(days) + ", " + jsonMembers({"from", "to", "sku"}, values) + '}';
        }
    };
    add(schedule.raisedHours(), fabricSkuName(schedule.raisedCu));
    add(schedule.paused, {});
    return '[' + json + ']';
}

} // namespace

QString judgedRangeSentence(TimeRange range, const QTimeZone& zone) {
    return Text::tr("This is judged on %1.").arg(format::range(range, zone));
}

QStringList changedLoadPoints(const PlanSubject& subject) {
    constexpr double kLeastPctToMention = 1;
    QStringList points;
    if (subject.spansRegions)
        points << Text::tr("They are in different regions. Most Fabric items cannot be moved between regions.");
    if (subject.unexplainedPct > kLeastPctToMention)
        points << Text::tr("%1 of the load beside the workspace is not explained by operations, and stays where it is.")
                      .arg(format::percent(subject.unexplainedPct));
    if (!subject.change.isEmpty() && subject.today.pauses)
        points << Text::tr("Recorded pauses are left out: the changed load is replayed as if it ran throughout.");
    return points;
}

Conclusion planConclusion(const PlanAdvice& advice, const QTimeZone& zone) {
    const PlanSubject& subject = advice.subject;
    if (advice.plans.empty())
        return {.headline = subject.doubts.hasLoadToJudge()
                                ? Text::tr("No F SKU would have carried this load. Split it over several capacities.")
                                : Text::tr("There is nothing in this range to plan by."),
                .points = doubtPoints(subject.doubts)};
    QStringList points{jobMovePoint(advice, zone), oneOffsPoint(advice, zone),
                       advice.keepsToday() ? QString() : uncommittedPoint(advice)};
    points << planSidePoints(advice) << doubtPoints(subject.doubts) << changedLoadPoints(subject);
    points << judgedRangeSentence(subject.recorded.range, zone) + ' ' + Text::tr("Its load is taken to repeat.");
    points.removeAll(QString());
    return {.headline = planHeadline(advice), .points = points};
}

Table planTable(const PlanAdvice& advice, std::size_t most) {
    using Entry = const PlanRow&;
    const Today& today = advice.subject.today;
    std::vector<PlanRow> rows;
    for (const Plan& plan : std::span(advice.plans).first(std::min(most, advice.plans.size())))
        rows.push_back(planRowOf(plan, advice));
    if (!rows.empty() && isKnown(rows.front().saving))
        rows.push_back({.title = Text::tr("Today: %1").arg(todayTitle(advice)),
                        .plan = std::nullopt,
                        .cost = advice.todaysCost(),
                        .throttled = today.outcome.throttled()});

    TableBuilder builder(std::move(rows));
    addPlanColumns(builder, advice.subject.prices);
    builder.column({.key = "on_demand"}, [](Entry r) {
        return qstr(r.plan.value().workloads | std::views::join_with(' ') | std::ranges::to<std::string>());
    });
    builder.column({.key = "schedule"}, [](Entry r) { return scheduleText(r.plan.value().settings.schedule); });
    Table table = builder.build();
    table.emptyNote = Text::tr("There is no plan to show.");
    table.forScripts.lists = builder.rowsWhere([](Entry r) { return r.plan.has_value(); });
    table.forScripts.leadingKeys = {"sku",      "billing",      "paid_overage",     "on_demand",
                                    "schedule", "monthly_cost", "throttled_minutes"};
    return table;
}

std::string planJson(const PlanAdvice& advice) {
    std::string json;
    for (const Plan& plan : advice.plans) {
        TableBuilder builder(std::vector{planRowOf(plan, advice)});
        addPlanColumns(builder, advice.subject.prices);
        json += json.empty() ? "\n{" : ",\n{";
        json += jsonMembersOf(builder.build());
        json += ", \"on_demand\": " + jsonListOf(plan.workloads);
        json += ", \"schedule\": " + scheduleJson(plan.settings.schedule) + '}';
    }
    return '[' + json + "\n]\n";
}

} // namespace headroom
