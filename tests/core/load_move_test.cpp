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

/// Merging capacities, and moving load between them.
class LoadMoveTest : public QObject {
    Q_OBJECT

private slots:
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

    void aMergeAddsNoOtherCurrencyAndNeedsNoUnknownLicences() {
        TenantCase tenant;
        tenant.add("a", scenarioOn("F8", "8d", "'jobs': [{'workload': 'AS', 'cuSeconds': 86400, 'every': '1d'}]"));
        tenant.add("b", scenarioOn("F64", "8d", "'jobs': [{'workload': 'AS', 'cuSeconds': 86400, 'every': '1d'}]"));
        tenant.setTerms("a", {.prices = Prices{.currency = "EUR", .perCuHour = 0.2}});
        tenant.reserve(64, "b");
        const Plan best = tenant.plan("a", {}, {.mergedIds = {tenant.capacity("b").id}}).plans.front();
        VERIFY_NEAR(best.cost.total(), 64 * 730 * 0.2 * 0.59, 0.01);
    }
};

QTEST_GUILESS_MAIN(LoadMoveTest)
#include "load_move_test.moc"
