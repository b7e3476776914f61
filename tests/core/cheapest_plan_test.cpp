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

/// What a plan has to allow for: pauses, reservations, licences, habits and one-off jobs.
class CheapestPlanTest : public QObject {
    Q_OBJECT

private slots:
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

    void anOverloadThatOnlyTheUtilizationChartHasIsJudged() {
        CapturedRun run = TenantCase::capture(
            scenarioOn("F16", "21d",
                       "'throttling': false, 'jobs': [{'cuSeconds': 1000000, 'every': '1d'}, {'type': 'interactive', "
                       "'cuSeconds': 6000, 'smoothing': '5m', 'at': '8d10h', 'every': '5m', 'count': 12}]"),
            "a");
        run.operations.clear();
        run.states.clear();
        double throttledMinutes = 0;
        for (WindowRecord& record : run.windows) {
            Window& window = record.window;
            throttledMinutes += window.linePct[kDelayLine] > 100 ? 0.5 : 0;
            if (!days(8, 9).contains(window.start))
                continue;
            window.linePct.fill(kUnknown);
            for (double* figure : {&window.debtCuMs, &window.addCuMs, &window.burndownCuMs, &window.billedCuMs})
                *figure = kUnknown;
        }
        QVERIFY(throttledMinutes > 200);
        TenantCase tenant;
        tenant.add(run);
        const SizingAdvice sizing = adviseOnSize(surveySizes(tenant.history(), kPlausibleTime, {}), {}, {});
        QVERIFY(!sizing.isCertain() && !sizing.current()->fits);
        VERIFY_NEAR(sizing.current()->throttledMinutes, throttledMinutes, 5);

        // The queries cost 72,000 CU-s in an hour, of which F16 has room for 16 * 3600 - 1,000,000 / 24.
        const PlanAdvice advice = tenant.plan("a");
        VERIFY_HAS(planConclusion(advice, QTimeZone::utc()).fullText(), "For 24 h the data has usage but no");
        VERIFY_NEAR(minutesOf(advice.subject.today.outcome.throttled()), throttledMinutes, 5);
        const auto withOverage = std::ranges::find_if(
            advice.plans, [](const Plan& plan) { return plan.baseCu() == 16 && plan.settings.paidOverage; });
        QVERIFY(withOverage != advice.plans.end());
        const double overCuMs = (72'000 - (57'600 - 1e6 / 24)) * 1000;
        VERIFY_NEAR(withOverage->outcome.overageCuMs, overCuMs, 0.05 * overCuMs);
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
};

QTEST_GUILESS_MAIN(CheapestPlanTest)
#include "cheapest_plan_test.moc"
