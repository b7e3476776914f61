#include "app/commands/load_change_options.h"
#include "app/printing.h"
#include "app/subcommand.h"
#include "core/results/money/forecast_results.h"
#include "core/results/money/joint_results.h"
#include "core/results/money/move_results.h"
#include "core/results/money/plan_results.h"
#include "core/results/money/plan_words.h"

namespace headroom {
namespace {

/// Without --from, only the usual part of the time before the end.
PlanRange plannedRangeOf(const Invocation& call, TimeRange span) {
    const TimeRange asked = call.range(span).within(span);
    return call.has("from") ? PlanRange{.range = asked} : PlanRange::inView(asked, asked);
}

/// Most of a saving against today may be had without the merge, and a move has another side.
QString changePoint(const Accounts& accounts, const PlanAdvice& advice, const WorkHooks& hooks) {
    const PlanSubject& subject = advice.subject;
    if (subject.change.isEmpty() || advice.plans.empty())
        return {};
    if (!subject.change.movedIn.empty() || !subject.change.movedOut.empty())
        return Text::tr("This is one side of the move. In the window, Plan > Merge or move compares both.");
    std::vector<JointMember> members;
    for (const QString& id : subject.capacityIds())
        members.push_back({.capacity = accounts.capacityWithId(id)});
    const SizingTerms terms{.delayTolerancePct = advice.terms.delayTolerancePct};
    return keptApartPoint(jointPlanOf(accounts, members, subject.load->range, terms, hooks), advice);
}

void printPlans(const PlanAdvice& advice, const QString& firstPoint, TableFormat format, const QTimeZone& zone) {
    constexpr std::size_t kMostForPeople = 8;
    Conclusion conclusion = planConclusion(advice, zone);
    if (!firstPoint.isEmpty())
        conclusion.points.prepend(firstPoint);
    conclusion.points << advice.subject.prices.note();
    printConclusion(conclusion, format);
    if (format == TableFormat::Json) {
        printResult(planJson(advice));
        return;
    }
    printTable(planTable(advice, format == TableFormat::Table ? kMostForPeople : SIZE_MAX), format);
    if (format != TableFormat::Table || advice.plans.empty() || advice.keepsToday())
        return;
    printResult("\n");
    printConclusion({.headline = Text::tr("To carry out the cheapest (Headroom changes nothing in Azure):"),
                     .points = stepsOf(advice.plans.front(), advice, zone)},
                    format);
}

Exit runJointPlan(const Invocation& call, const SizingTerms& terms) {
    if (asksForLoadChange(call) || terms.viewers)
        throw UsageError(
            Text::tr("--all does not go with --merge, --move-in, --move-out or --viewers, which are one capacity's."));
    call.withCapacities(Invocation::Spanning::Recorded, [&](const Tenant& tenant) {
        const Accounts accounts = call.accountsOf(tenant);
        const PlanRange range = plannedRangeOf(call, extentOf(tenant.capacities));
        const JointPlan joint = jointPlanOf(accounts, tenant.capacities, range, terms, {.progress = progressPrinter()});
        if (call.format() == TableFormat::Json) {
            printResult(jointJson(joint));
            printNotes({jointConclusion(joint, accounts.zone).fullText()});
            return;
        }
        printConclusion(jointConclusion(joint, accounts.zone), call.format());
        printTable(jointTable(joint), call.format());
    });
    return Exit::Done;
}

Exit runPlan(const Invocation& call) {
    const SizingTerms terms = call.sizingTerms();
    if (call.has("all"))
        return runJointPlan(call, terms);
    call.withHistory([&](const History& history, TimeRange) {
        const Accounts accounts = call.accountsAround(history);
        const WorkHooks hooks{.progress = progressPrinter()};
        const Capacity& capacity = history.capacity();
        const LoadChange change = loadChangeOf(call, accounts, history);
        const TimeRange range =
            plannedRangeOf(call, capacity.span).forLoadsOf(change.sourceIdsWith(capacity.id), accounts);
        const PlanAdvice advice =
            PlanAdvice::inFull(accounts, PlanSubject::of(accounts, capacity, range, change, hooks), terms, hooks);
        printPlans(advice, changePoint(accounts, advice, hooks), call.format(), accounts.zone);
    });
    return Exit::Done;
}

Exit runForecast(const Invocation& call) {
    const QTimeZone zone = call.zone();
    call.withHistory([&](const History& history, TimeRange) {
        const TimeRange asked = call.range(history.capacity().span).within(history.capacity().span);
        const GrowthForecast forecast =
            GrowthForecast::of(history, call.has("from") ? asked : usualForecastRange(asked), zone);
        if (call.format() == TableFormat::Table)
            printConclusion(forecastConclusion(forecast, zone), TableFormat::Table);
        else
            printRecord(forecastRecord(forecast, zone), call.format());
    });
    return Exit::Done;
}

QList<QCommandLineOption> lastMonthsOptions() {
    return {
        capacityOption(),
        {"from",
         Text::tr("The start, in ISO 8601; in --zone unless it has an offset. Default: three months before the end."),
         "TIME"},
        rangeOptions().back(),
        zoneOption(),
        spikeLimitOption()};
}

} // namespace

Subcommand planCommand() {
    const QCommandLineOption all("all", Text::tr("All recorded capacities together, with what to reserve."));
    return {.name = "plan",
            .arguments = {},
            .purpose = Text::tr("Find the cheapest ways to carry the load, and what they save."),
            .options = (sizingOptions() << all) + loadChangeOptions() + lastMonthsOptions(),
            .run = runPlan,
            .timesAre = TimesAre::InZone};
}

Subcommand forecastCommand() {
    return {.name = "forecast",
            .arguments = {},
            .purpose = Text::tr("Say when the capacity will start to throttle, if its load goes on growing."),
            .options = lastMonthsOptions(),
            .run = runForecast,
            .timesAre = TimesAre::InZone};
}

} // namespace headroom
