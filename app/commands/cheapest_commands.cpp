#include "app/commands/load_change_options.h"
#include "app/printing.h"
#include "app/subcommand.h"
#include "core/results/money/forecast_results.h"
#include "core/results/money/joint_results.h"
#include "core/results/money/plan_results.h"
#include "core/results/money/plan_words.h"

namespace headroom {
namespace {

/// Without --from, only the usual part of the time before the end.
PlanRange plannedRangeOf(const Invocation& call, TimeRange span) {
    const TimeRange asked = call.range(span).within(span);
    return call.has("from") ? PlanRange{.range = asked} : PlanRange::inView(asked, asked);
}

void printPlans(const PlanAdvice& advice, TableFormat format, const QTimeZone& zone) {
    constexpr std::size_t kMostForPeople = 8;
    Conclusion conclusion = planConclusion(advice, zone);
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
        const PlanSubject subject = PlanSubject::of(accounts, history.capacity(),
                                                    plannedRangeOf(call, history.capacity().span).forLoadOf(history),
                                                    loadChangeOf(call, accounts, history), hooks);
        printPlans(PlanAdvice::inFull(accounts, subject, terms, hooks), call.format(), accounts.zone);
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
