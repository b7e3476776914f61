#include "core/history/consumers.h"
#include "core/planning/cheapest/load_move.h"
#include "core/results/money/plan_results.h"
#include "core/results/money/plan_words.h"
#include "core/simulation/simulator.h"
#include "tests/support/tenant_case.h"
#include <map>
#include <random>
#include <ranges>
#include <set>

using namespace headroom;
using namespace headroom::test;

/// Plans, proved by following them in the simulator and checked against brute force.
class PlanProofTest : public QObject {
    Q_OBJECT

    struct Followed {
        double monthlyCost = 0;
        int throttled = 0;
        std::int64_t rejected = 0;
    };

    static constexpr int kDays = 14;

    /// Office hours with reports, weekday jobs of two workloads, and sometimes a backfill.
    static Scenario officeLoad(unsigned seed) {
        std::mt19937 random(seed);
        const auto upTo = [&](unsigned most) { return QString::number(1 + random() % most); };
        const QString rest =
            QString("'seed': %1, 'jobs': [{'item': 'Load', 'workload': 'SparkCore', 'cuSeconds': %2, 'at': '7h', "
                    "'runs': '20m', 'every': '1d', 'days': 'mon-fri', 'spread': 0.2},"
                    "{'item': 'Mart', 'workload': 'DMS', 'cuSeconds': %3, 'at': '16h', 'every': '%4', 'spread': 0.2},"
                    "{'item': 'Backfill', 'workload': 'SparkCore', 'cuSeconds': %5, 'at': '8d11h'}],"
                    "'traffic': [{'item': 'Report', 'cuSeconds': %6, 'smoothing': '5m', 'perHour': 200, 'hours': "
                    "'08:00-%7:00', 'days': 'mon-fri'}]")
                .arg(QString::number(seed), upTo(500'000), upTo(200'000), seed % 2 == 0 ? "1d" : "7d",
                     upTo(seed % 3 == 0 ? 900'000 : 10), upTo(300), QString::number(11 + random() % 7));
        return scenarioOn("F32", "14d", rest.toUtf8());
    }

    static std::vector<Action> actionsOf(const Schedule& schedule) {
        const WeeklyCu sizes = schedule.sizes();
        std::vector<Action> actions;
        double lastCu = schedule.baseCu;
        for (int hours = 0; hours < 24 * kDays; ++hours) {
            const double cu = sizes[hours % sizes.size()];
            const Milliseconds at = std::chrono::hours(hours);
            if (cu != lastCu && cu > 0)
                actions.append_range(std::array{Action{.at = at, .kind = Action::Kind::Resume, .sku = {}},
                                                Action{.at = at, .sku = fabricSkuName(cu), .baseCu = cu}});
            else if (cu != lastCu)
                actions.push_back({.at = at, .kind = Action::Kind::Pause, .sku = {}});
            lastCu = cu;
        }
        return actions;
    }

    /// Simulates the same operations under a plan, and adds up its bill with the references' prices.
    static Followed follow(Scenario scenario, const Plan& plan, const CapturedRun& recorded) {
        const std::map<std::string, double> multiples{{"SparkCore", 1}, {"DMS", 1.3}, {"AS", 3}};
        const auto isMoved = [&](const Activity& activity) {
            return std::ranges::contains(plan.workloads, activity.workload);
        };
        double cuHours = 0;
        for (const Operation& operation : recorded.operations)
            cuHours += isMoved(operation.activity)
                           ? multiples.at(operation.activity.workload) * operation.costCuMs / 3.6e6
                           : 0;
        // Work that goes on demand stays in the scenario at no cost, so that the rest draws the same numbers.
        for (Job& job : scenario.jobs)
            job.operation.costCuMs *= isMoved(job.operation.activity) ? 0 : 1;
        for (Traffic& traffic : scenario.traffic)
            traffic.operation.costCuMs *= isMoved(traffic.operation.activity) ? 0 : 1;
        scenario.baseCu = std::max(2.0, plan.baseCu());
        scenario.actions = plan.baseCu() > 0 ? actionsOf(plan.settings.schedule) : std::vector<Action>();
        if (plan.settings.paidOverage)
            scenario.rules.paidOverageLimitCuMs = plan.overageLimitCuMs();

        Followed followed;
        followed.rejected = simulateWindows(scenario, scenario.period(), [&](const SeriesRow& row) {
                                followed.throttled += isThrottled(row.stage) ? 1 : 0;
                                cuHours +=
                                    (row.isPauseSpike() ? row.window.usedCuMs : 3 * row.window.billedCuMs) / 3.6e6;
                            }).rejected;
        for (const double cu : plan.settings.schedule.sizes())
            cuHours += kDays / 7.0 * (std::max(0.0, cu - plan.newReservedCu) + 0.59 * plan.newReservedCu);
        followed.monthlyCost = 0.18 * cuHours * 730 / (24 * kDays);
        return followed;
    }

    static bool isWithinTolerance(const Followed& followed) {
        return followed.rejected == 0 && followed.throttled <= kDays * 2880 / 1000;
    }

    static unsigned seeds() {
        return static_cast<unsigned>(std::max(4, qEnvironmentVariableIntValue("HEADROOM_SEEDS")));
    }

    static PlanAdvice planOf(TenantCase& tenant) {
        const Accounts accounts = tenant.accounts();
        return PlanAdvice::inFull(accounts, PlanSubject::of(accounts, tenant.capacity("a"), days(0, kDays)), {});
    }

    /// With a query in the first and the last timepoint, so that the history is whole weeks.
    static Scenario wholeWeeks(Scenario scenario) {
        const Scenario edges =
            scenarioOn("F2", "14d",
                       "'jobs': [{'type': 'interactive', 'cuSeconds': 0.01, 'every': '7d'}, {'type': 'interactive', "
                       "'cuSeconds': 0.01, 'at': '6d23h58m', 'every': '7d'}]");
        scenario.jobs.append_range(edges.jobs);
        return scenario;
    }

private slots:
    void everyPlanHoldsInTheSimulator() {
        int plans = 0;
        double worstError = 0;
        std::set<QString> levers;
        for (unsigned seed = 1; seed <= seeds(); ++seed) {
            const Scenario scenario = wholeWeeks(officeLoad(seed));
            const CapturedRun recorded = TenantCase::capture(scenario, "a");
            TenantCase tenant;
            tenant.add(recorded);
            for (const Plan& plan : planOf(tenant).plans) {
                const Followed followed = follow(scenario, plan, recorded);
                const QString what = QString("Seed %1, %2").arg(seed).arg(planTitle(plan));
                QVERIFY2(
                    isWithinTolerance(followed),
                    qPrintable(what +
                               QString(": %1 throttled, %2 rejected").arg(followed.throttled).arg(followed.rejected)));
                const double error = std::abs(followed.monthlyCost / plan.cost.total() - 1);
                QVERIFY2(error < 0.01,
                         qPrintable(what + QString(": %1, not %2").arg(followed.monthlyCost).arg(plan.cost.total())));
                worstError = std::max(worstError, error);
                ++plans;
                for (const char* lever : {"paused", "scaled", "on demand", "overage", "reserved"})
                    levers.insert(what.contains(lever) ? lever : "");
            }
        }
        QCOMPARE(levers.size(), 6);
        qInfo("%d plans, whose cost is off by at most %.2f%%", plans, 100 * worstError);
    }

    void noSimulatedChoiceWithoutAScheduleIsCheaper() {
        for (unsigned seed = 2; seed <= seeds() / 2 + 1; ++seed) {
            const Scenario scenario = wholeWeeks(officeLoad(seed));
            const CapturedRun recorded = TenantCase::capture(scenario, "a");
            TenantCase tenant;
            tenant.add(recorded);
            const double cheapest = planOf(tenant).plans.front().cost.total();
            const std::vector<std::vector<std::string>> choices{
                {}, {"SparkCore"}, {"DMS"}, {"AS"}, {"SparkCore", "DMS"}, {"SparkCore", "AS"}, {"DMS", "AS"}};
            for (const auto& [cu, overage, workloads] : std::views::cartesian_product(
                     std::array{2.0, 4.0, 8.0, 16.0, 32.0}, std::array{false, true}, choices)) {
                const Plan plan{.settings = {.schedule = {.baseCu = cu}, .paidOverage = overage},
                                .newReservedCu = cu,
                                .workloads = workloads,
                                .outcome = {.peakDayOverageCuMs = 1e12}};
                const Followed followed = follow(scenario, plan, recorded);
                QVERIFY2(!isWithinTolerance(followed) || followed.monthlyCost > 0.995 * cheapest,
                         qPrintable(planTitle(plan)));
            }
        }
    }

    void findsTheBestDailyWindow() {
        double worstExcess = 0;
        for (unsigned seed = 1; seed <= seeds(); ++seed) {
            TenantCase tenant;
            tenant.add("a", wholeWeeks(officeLoad(3 * seed + 1)));
            const PlanAdvice advice = planOf(tenant);
            const PlanPlayer player(*advice.subject.load, advice.subject.hours);
            double found = HUGE_VAL;
            for (const Plan& plan : advice.plans) {
                if (!plan.isReserved() && !plan.settings.paidOverage && plan.workloads.empty() &&
                    plan.settings.schedule.paused.none())
                    found = std::min(found, plan.cost.total());
            }
            double best = found;
            for (const auto [cu, factor, weekdays, from, hours] : std::views::cartesian_product(
                     std::array{2.0, 4.0, 8.0, 16.0}, std::array{2, 4, 8}, std::array{0b11111U, 0b1111111U},
                     std::views::iota(0, 24), std::views::iota(1, 25))) {
                const Schedule schedule{.baseCu = cu,
                                        .raised = {.days = weekdays, .fromHour = from, .hours = hours},
                                        .raisedCu = factor * cu};
                const double cost = meanCuOf(schedule.sizes()) * 730 * 0.18;
                const auto outcome =
                    cost < best ? player.tryOut(
                                      {schedule}, [](const PlanOutcome& sofar) { return sofar.throttled() > 1h; })
                                : std::nullopt;
                best = outcome && outcome->fits({}) ? cost : best;
            }
            worstExcess = std::max(worstExcess, found / best - 1);
        }
        qInfo("The search costs at most %.1f%% more than the best window", 100 * worstExcess);
        QVERIFY(worstExcess < 0.05);
    }
};

QTEST_GUILESS_MAIN(PlanProofTest)
#include "plan_proof_test.moc"
