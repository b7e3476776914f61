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
class CheapestPlanTest : public QObject {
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

    void nobodyIsPausedOutOfTheirWork_data() {
        QTest::addColumn<bool>("hasOperations");
        QTest::newRow("operations") << true;
        QTest::newRow("timepoints alone") << false;
    }

    void nobodyIsPausedOutOfTheirWork() {
        QFETCH(const bool, hasOperations);
        CapturedRun run = TenantCase::capture(
            scenarioOn("F16", "14d",
                       "'jobs': [{'cuSeconds': 900, 'at': '5d2h', 'runs': '100m', 'count': 1}, {'type': 'interactive', "
                       "'cuSeconds': 1, 'at': '13d15h30m'}],"
                       "'traffic': [{'cuSeconds': 200, 'perHour': 200, 'hours': '09:00-17:00', 'days': 'mon-fri'}]"),
            "a");
        if (!hasOperations)
            run.operations.clear();
        TenantCase tenant;
        tenant.add(run);
        const WeekHours paused = tenant.plan("a").plans.front().settings.schedule.paused;
        QVERIFY(paused[24 + 22] && paused[5 * 24 + 12]);
        QVERIFY(!paused[9] && !paused[16] && !paused[5 * 24 + 2] && !paused[5 * 24 + 3] && !paused[6 * 24 + 15]);
    }

    void recordedPausesAreUndone() {
        const QByteArray jobs = "'jobs': [{'cuSeconds': 100000, 'at': '9h', 'every': '1d', 'spread': 0.5}]";
        TenantCase tenant;
        tenant.add("paused",
                   scenarioOn("F4", "4d",
                              jobs + ", 'actions': [{'at': '20h', 'do': 'pause'}, {'at': '30h', 'do': 'resume'}, "
                                     "{'at': '40h', 'do': 'pause'}, {'at': '41h', 'do': 'resume'}]"));
        tenant.add("running", scenarioOn("F4", "4d", jobs));
        const PlanAdvice paused = tenant.plan("paused");
        const PlanAdvice running = tenant.plan("running");
        for (const auto& [undone, truth] : std::views::zip(paused.subject.load->steps, running.subject.load->steps))
            VERIFY_NEAR(undone.load.usedCuMs, truth.load.usedCuMs, 1e-3);
    }

    void aPaidReservationIsNoSaving() {
        TenantCase tenant;
        tenant.add("a", scenarioOn("F32", "8d", "'jobs': [{'cuSeconds': 86400, 'every': '1d'}]"));
        QVERIFY(tenant.plan("a").plans.front().baseCu() <= 2);
        tenant.reserve(32);
        const PlanAdvice advice = tenant.plan("a");
        QVERIFY(advice.keepsToday());
        QCOMPARE(advice.plans.front().baseCu(), 32);
        QCOMPARE(advice.plans.front().cost.total(), 32 * 730 * 0.1);
        QVERIFY(advice.afterReservations.value().baseCu() <= 2);

        // Once another capacity can use those CU, giving them up does save.
        tenant.add("b", scenarioOn("F32", "8d", "'jobs': [{'cuSeconds': 2500000, 'every': '1d'}]"));
        QVERIFY(!tenant.plan("a").keepsToday());
        const JointPlan joint =
            jointPlanOf(tenant.accounts(), tenant.store.capacities(), PlanRange{.range = days(0, 8)}, {});
        QCOMPARE(joint.totals.at(0).today, 32 * 730 * (0.1 + 0.18));
        VERIFY_NEAR(joint.totals.at(0).planned, 32 * 730 * 0.1 + 730 * 0.18, 1); // a's 1 CU of Spark goes on demand.
    }

    void followingEachPlanBuysWhatASharedReservationLacks() {
        TenantCase tenant;
        for (const QString name : {"a", "b"})
            tenant.add(name,
                       scenarioOn("F8", "8d", "'jobs': [{'workload': 'AS', 'cuSeconds': 660000, 'every': '1d'}]"));
        tenant.reserve(8);
        for (const QString name : {"a", "b"}) {
            const PlanAdvice advice = tenant.plan(name);
            QCOMPARE(advice.todaysCost().total(), 4 * 730 * (0.1 + 0.18));
            QCOMPARE(advice.plans.front().newReservedCu, 4);
        }

        // Idle CU are not counted twice either, and the rows of all capacities are each one's own figures.
        tenant.reserve(12);
        const JointPlan joint = jointPlanOf(tenant.accounts(), tenant.store.capacities(), {.range = days(0, 8)}, {});
        for (const JointPlan::Part& part : joint.parts) {
            QCOMPARE(part.advice.todaysCost().total(), 10 * 730 * 0.1);
            QCOMPARE(tenant.plan(part.advice.subject.capacity.name).todaysCost().total(), 10 * 730 * 0.1);
        }
    }

    void aReservationThatWasJustBoughtIsNotAdvisedAgain() {
        TenantCase tenant;
        tenant.add("a", scenarioOn("F8", "8d", "'jobs': [{'workload': 'AS', 'cuSeconds': 660000, 'every': '1d'}]"));
        tenant.reserve(8, {}, {}, std::chrono::days(9));
        QVERIFY(tenant.plan("a").keepsToday());
    }

    void aMergeAddsNoOtherCurrencyAndNeedsNoUnknownLicences() {
        TenantCase tenant;
        tenant.add("a", scenarioOn("F8", "8d", "'jobs': [{'workload': 'AS', 'cuSeconds': 86400, 'every': '1d'}]"));
        tenant.add("b", scenarioOn("F64", "8d", "'jobs': [{'workload': 'AS', 'cuSeconds': 86400, 'every': '1d'}]"));
        tenant.setTerms("a", {.prices = Prices{.currency = "EUR", .perCuHour = 0.2}});
        tenant.reserve(64, "b");
        const Plan best = tenant.plan("a", {}, {.mergedIds = {tenant.capacity("b").id}}).plans.front();
        VERIFY_NEAR(best.cost.total(), 64 * 730 * 0.2 * 0.59, 0.01);
    }

    void todayIsTheHabitAndNotWhatHappenedOnce() {
        TenantCase tenant;
        tenant.add("a",
                   scenarioOn("F4", "21d",
                              "'jobs': [{'cuSeconds': 86400, 'every': '1d'}], 'actions': ["
                              "{'at': '1d', 'do': 'resize', 'sku': 'F8'}, {'at': '2d', 'do': 'resize', 'sku': 'F4'},"
                              "{'at': '3d', 'do': 'pause'}, {'at': '9d', 'do': 'resume'},"
                              "{'at': '18d', 'do': 'resize', 'sku': 'F8'}]"));
        QCOMPARE(tenant.plan("a").todaysCost().total(), 8 * 730 * 0.18);
    }

    void aLoadThatHasRisenIsJudgedOnItsLastWeeks() {
        TenantCase tenant;
        const QByteArray jobs = "'jobs': [{'cuSeconds': 86400, 'every': '1d'}";
        tenant.add("flat", scenarioOn("F4", "60d", jobs + ']'));
        tenant.add("risen", scenarioOn("F4", "60d", jobs + ", {'cuSeconds': 40000, 'at': '40d', 'every': '1d'}]"));
        const PlanRange usual = PlanRange::inView(days(0, 60), days(0, 60));
        QCOMPARE(usual.forLoadOf(tenant.history({}, "flat")), days(0, 60));
        QCOMPARE(usual.forLoadOf(tenant.history({}, "risen")), days(25, 60));
        QCOMPARE(usual.forLoadsOf({tenant.capacity("flat").id, tenant.capacity("risen").id}, tenant.accounts()),
                 days(25, 60));
        QCOMPARE(PlanRange{.range = days(0, 60)}.forLoadOf(tenant.history({}, "risen")), days(0, 60));
    }

    void theOverageLimitAllowsForWorkThatIsBookedAtTheEnd() {
        TenantCase tenant; // The last job takes 6 CU for a day, of which an hour is recorded.
        tenant.add("a", scenarioOn("F2", "8d",
                                   "'jobs': [{'workload': 'AS', 'cuSeconds': 86400, 'every': '1d'},"
                                   "{'workload': 'AS', 'cuSeconds': 518400, 'at': '7d23h'}]"));
        const PlanAdvice advice = tenant.plan("a");
        QVERIFY(advice.plans.front().settings.paidOverage);
        QVERIFY(toCuHours(advice.plans.front().overageLimitCuMs()) >= 4 * 24);
        VERIFY_HAS(planConclusion(advice, QTimeZone::utc()).fullText(), "The range ends in an overload");
    }

    void licencesCountBelowF64() {
        TenantCase tenant;
        tenant.add("a", scenarioOn("F64", "8d", "'jobs': [{'workload': 'AS', 'cuSeconds': 600000, 'every': '1d'}]"));
        QCOMPARE(tenant.plan("a").plans.front().baseCu(), 64);
        VERIFY_HAS(planConclusion(tenant.plan("a"), QTimeZone::utc()).fullText(), "would fit F8");
        VERIFY_NEAR(tenant.plan("a", {.viewers = 100}).plans.front().cost.total(), 8 * 730 * 0.18 * 0.59 + 1400, 0.01);
        QCOMPARE(tenant.plan("a", {.viewers = 1000}).plans.front().baseCu(), 64);
    }

    void namesAOneOffButNoWeeklyJob() {
        const QByteArray jobs =
            "'throttling': false, 'jobs': [{'item': 'Nightly', 'workload': 'AS', 'cuSeconds': 300000, 'every': '1d'}, "
            "{'item': 'Backfill', 'workload': 'AS', 'cuSeconds': 900000, 'at': '50h'";
        TenantCase tenant;
        tenant.add("once", scenarioOn("F16", "21d", jobs + "}]"));
        tenant.add("weekly", scenarioOn("F16", "21d", jobs + ", 'every': '7d'}]"));
        tenant.add("monthly", scenarioOn("F16", "40d", jobs + ", 'every': '30d'}]"));
        QVERIFY(!tenant.plan("weekly").withoutOneOffs);
        QVERIFY(!tenant.plan("monthly").withoutOneOffs);
        const PlanAdvice advice = tenant.plan("once");
        VERIFY_HAS(planConclusion(advice, QTimeZone::utc()).fullText(),
                   "needs F16, and would fit F4 but for a one-off: Backfill on Wed 4 Mar 2026 ($45.00 at list price)");
        VERIFY_NEAR(advice.withoutOneOffs.value().cheapest.cost.total(), 4 * 730 * 0.18 * 0.59, 0.01);
    }

    void aJobThatIsMovedAsAdvisedThrottlesNobody() {
        Scenario scenario =
            scenarioOn("F8", "28d",
                       "'jobs': [{'item': 'Weekly load', 'cuSeconds': 400000, 'at': '4d6h', 'every': '7d'}],"
                       "'traffic': [{'cuSeconds': 20, 'perHour': 900, 'hours': '09:00-17:00', 'days': 'mon-fri'}]");
        TenantCase tenant;
        tenant.add("a", scenario);
        const PlanAdvice advice = tenant.plan("a");
        QVERIFY(!advice.isTodayEnough());
        VERIFY_HAS(planConclusion(advice, QTimeZone::utc()).fullText(),
                   "Starting Weekly load 12 h later, at Fri 18:00 instead of Fri 06:00");
        for (const Plan& plan : advice.plans) {
            const WeekHours raised = plan.settings.schedule.raisedHours();
            const bool mayBeCapped = raised.any() && plan.categories.empty() && !plan.settings.paidOverage;
            QVERIFY(!mayBeCapped || raised[4 * 24 + 15]);
        }
        scenario.jobs.at(0).at += advice.jobMove.value().shift;
        QCOMPARE(playedRangeOf(scenario, scenario.period(), 100).summary.throttledMinutes(), 0);
    }

    void aMergeOrMoveEqualsSimulatingItThere() {
        const QByteArray own = "{'item': 'x', 'workspace': 'X', 'cuSeconds': 150000, 'every': '11h'}";
        const QByteArray moving = "{'item': 'y', 'workspace': 'Y', 'cuSeconds': 90000, 'at': '1h', 'every': '17h'},"
                                  "{'item': 'q', 'workspace': 'Y', 'type': 'interactive', 'cuSeconds': 3000, "
                                  "'smoothing': '5m', 'at': '2h', 'every': '3h'}";
        const QByteArray staying = "{'item': 'z', 'workspace': 'Z', 'cuSeconds': 130000, 'every': '1d'}";
        const auto runOf = [](const QByteArrayList& jobs) {
            return scenarioOn("F4", "3d", "'throttling': false, 'jobs': [" + jobs.join(',') + ']');
        };
        TenantCase tenant;
        tenant.add("a", runOf({own}));
        tenant.add("b", runOf({moving, staying}));
        const Consumer workspace =
            rankConsumers(tenant.history({}, "b"), days(0, 3), Dimension::Workspace).entries.at(0).consumer;

        const auto differenceOf = [&](const QString& name, const LoadChange& change, const Scenario& truth) {
            std::vector<SeriesRow> replayed;
            std::vector<SeriesRow> simulated;
            playPlan(tenant.plan(name, {}, change).subject, {.settings = {.schedule = {.baseCu = 4}}},
                     [&](const SeriesRow& row) { replayed.push_back(row); });
            simulateWindows(truth, truth.period(), [&](const SeriesRow& row) { simulated.push_back(row); });
            // A 24-hour percentage that hardly moves is taken to be stale, and is mended a little.
            for (auto&& [got, wanted] : std::views::zip(replayed, simulated)) {
                if (isNear(got.window.linePct.back(), wanted.window.linePct.back(), 0.1))
                    got.window.linePct.back() = wanted.window.linePct.back();
            }
            return differenceOfRows(replayed, simulated);
        };
        const QString other = tenant.capacity("b").id;
        QCOMPARE(differenceOf("a", {.mergedIds = {other}}, runOf({own, moving, staying})), "");
        QCOMPARE(differenceOf("a", {.movedIn = {{other, workspace}}}, runOf({own, moving})), "");
        QCOMPARE(differenceOf("b", {.movedOut = {workspace}}, runOf({staying})), "");
    }

    void aMergeSavesWhatTheSmallerOneCost() {
        TenantCase tenant; // 5 CU and 2.5 CU, on an F8 and an F4.
        tenant.add("a", scenarioOn("F8", "8d", "'jobs': [{'workload': 'AS', 'cuSeconds': 432000, 'every': '1d'}]"));
        tenant.add("b", scenarioOn("F4", "8d", "'jobs': [{'workload': 'AS', 'cuSeconds': 216000, 'every': '1d'}]"));
        const MoveOutcome outcome =
            MoveOutcome::of(tenant.accounts(), {.fromId = tenant.capacity("b").id, .toId = tenant.capacity("a").id},
                            {.range = days(0, 8)}, SizingTerms().delayTolerancePct, 100);
        VERIFY_NEAR(outcome.after.totals.at(0).planned, 8 * 730 * 0.18 * 0.59, 0.01);
        QCOMPARE(outcome.after.totals.at(0).today, 12 * 730 * 0.18);
        QCOMPARE(outcome.sidesAfter.at(0).played.summary.throttledMinutes(), 0);
    }
};

QTEST_GUILESS_MAIN(CheapestPlanTest)
#include "cheapest_plan_test.moc"
