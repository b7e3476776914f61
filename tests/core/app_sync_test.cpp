#include "core/history/consumers.h"
#include "core/history/drill_down.h"
#include "core/history/health.h"
#include "core/live/metrics_app/app_operations.h"
#include "core/storage/database.h"
#include "core/storage/store_editor.h"
#include "tests/support/app_sync_case.h"

#include <set>

using namespace headroom;
using namespace headroom::test;

namespace {

using Fault = MockPowerBi::Fault;

constexpr const char* kUsage = "CU Detail";
constexpr const char* kTotals = "Metrics By Item Operation And Day";

/// The days on the model's clock in which the capacity ran.
int daysRunning(const ModelCapacity& capacity) {
    std::set<Day> days;
    for (Timepoint at = capacity.span.start; at < capacity.span.end; at += kOneTimepoint) {
        if (!capacity.paused.contains(at))
            days.insert(dayOf(at + 5h + 30min));
    }
    return static_cast<int>(days.size());
}

Ranking itemRankingOf(Fixture& fixture) {
    const History history = fixture.history();
    return rankWithTotals(history, spanOfAllLoad(history), Dimension::Item);
}

} // namespace

class AppSyncTest : public QObject {
    Q_OBJECT

private slots:
    void pullsAFortnightNewestFirstAndLaterOnlyWhatIsNew() {
        AppSyncCase app;
        ModelCapacity& capacity = app.service.capacity();
        capacity.span.start = capacity.span.end - 13 * 24h - 20h;
        capacity.paused = {capacity.span.start + 2h, capacity.span.end - 2h};
        std::vector<TimeRange> spansSeen;
        app.request.progress = [&](const QString&, double) {
            if (const auto stored = Store(app.store.path()).capacities(); !stored.empty() && stored[0].windows > 0)
                spansSeen.push_back(stored[0].span);
        };
        const ImportResult first = app.sync();
        QCOMPARE(messagesOf(first), "");
        QCOMPARE(app.difference(), "");
        QCOMPARE(first.total().counts.states, 2);
        QCOMPARE(first.total().counts.dailyRows, 3 * daysRunning(capacity));
        QVERIFY(spansSeen.front().start >= capacity.paused.end);
        QCOMPARE(app.history().capacity().name, "Finance");
        QCOMPARE(app.history().capacity().utcOffset, 330min);

        const Ranking ranking = itemRankingOf(app);
        QCOMPARE(ranking.entries.at(0).consumer.name, "Ledger 3");
        QCOMPARE(ranking.entries.at(0).consumer.workspace, "Accounts");
        QCOMPARE(ranking.entries.at(0).cuMs, 300'000.0 * daysRunning(capacity));

        app.service.state.queries.clear();
        capacity.span.end += 5min;
        QCOMPARE(app.sync().total().counts.windows, 10);
        QCOMPARE(app.difference(), ""); // The timepoint that was partial has its whole figures.
        QVERIFY(app.service.queriesOf(kUsage).size() <= 2);
        QVERIFY(app.service.queriesOf(kTotals).size() <= 2);
    }

    void aDayThatGrowsReplacesItsEarlierTotals() {
        AppSyncCase app;
        app.sync();
        app.service.state.model.dailyCuS = 150;
        app.sync();
        QCOMPARE(itemRankingOf(app).entries.at(0).cuMs, 450'000.0 * daysRunning(app.service.capacity()));
    }

    void theLastTimepointBeforeAPauseIsWhole() {
        AppSyncCase app;
        ModelCapacity& capacity = app.service.capacity();
        capacity.span.end -= 1h;
        capacity.paused = {capacity.span.end, capacity.span.end + 24h};
        app.sync();
        QCOMPARE(app.difference(), "");
    }

    void aStalledModelLeavesNoHole() {
        AppSyncCase app;
        app.service.capacity().span.end -= 2h;
        app.sync();
        app.service.capacity().span.end += 2h;
        app.sync();
        QCOMPARE(app.difference(), "");
    }

    void dividesWhatIsTooLarge() {
        AppSyncCase app;
        app.service.state.mostRows = 100;
        app.service.state.model.items = 150;
        const ImportResult result = app.sync();
        QCOMPARE(messagesOf(result), "");
        QCOMPARE(app.difference(), "");
        QCOMPARE(itemRankingOf(app).entries.size(), 150U);
        QCOMPARE(result.total().counts.dailyRows, 150 * daysRunning(app.service.capacity()));
    }

    void outlastsAPassingFault_data() {
        QTest::addColumn<Fault>("fault");
        QTest::newRow("error in the reply") << Fault::ErrorInReply;
        QTest::newRow("error in the result") << Fault::ErrorInResult;
        QTest::newRow("error in the table") << Fault::ErrorInTable;
        QTest::newRow("cut without a word") << Fault::SilentCut;
        QTest::newRow("dropped") << Fault::Drop;
        QTest::newRow("throttled") << Fault::Throttle;
        QTest::newRow("no data location") << Fault::NoDataLocation;
    }
    void outlastsAPassingFault() {
        QFETCH(Fault, fault);
        AppSyncCase app;
        app.service.state.faults[kTotals] = {fault};
        const ImportResult result = app.sync();
        QCOMPARE(messagesOf(result), "");
        QCOMPARE(result.total().counts.dailyRows, 3 * daysRunning(app.service.capacity()));
    }

    void storesNothingOfALastingFaultAndMendsItLater_data() {
        QTest::addColumn<Fault>("fault");
        QTest::addColumn<QString>("message");
        QTest::newRow("error in the reply") << Fault::ErrorInReply << "failed part way";
        QTest::newRow("error in the result") << Fault::ErrorInResult << "failed part way";
        QTest::newRow("error in the table") << Fault::ErrorInTable << "failed part way";
        QTest::newRow("cut without a word") << Fault::SilentCut << "cuts even a small part";
        QTest::newRow("dropped") << Fault::Drop << "Try again later";
        QTest::newRow("empty") << Fault::Empty << "stays unknown";
        QTest::newRow("no data location") << Fault::NoDataLocation << "cannot reach this capacity's data";
    }
    void storesNothingOfALastingFaultAndMendsItLater() {
        QFETCH(Fault, fault);
        QFETCH(QString, message);
        AppSyncCase app;
        app.service.state.lastingFaults[kUsage] = fault;
        const ImportResult result = app.sync();
        VERIFY_HAS(messagesOf(result), message);
        QVERIFY(!messagesOf(result).contains("secret-token"));
        QCOMPARE(app.rows().size(), 0U);
        QVERIFY(result.total().counts.dailyRows > 0);

        app.service.state.lastingFaults.clear();
        QCOMPARE(messagesOf(app.sync()), "");
        QCOMPARE(app.difference(), "");
    }

    void findsTheParametersThatEachCapacityNeeds() {
        AppSyncCase app;
        const TimeRange span = app.service.capacity().span;
        AppModelData& model = app.service.state.model;
        model.listsInLowerCase = true;
        model.capacities.push_back(
            {.id = "EEEEEEEE-0000-4000-8000-00000000000E", .name = "Far", .region = "East US", .span = span});
        model.capacities.push_back({.id = "FFFFFFFF-0000-4000-8000-00000000000F", .name = "Silent"});
        const ImportResult result = app.sync();
        QVERIFY(!hasFailed(result));
        VERIFY_HAS(messagesOf(result), "Silent: The Metrics app has no timepoints");
        QCOMPARE(app.differenceFrom(model.capacities[0]), "");
        QCOMPARE(app.differenceFrom(model.capacities[1]), "");
        QCOMPARE(app.store.capacities().size(), 2U);
    }

    void failsIfEveryCapacityIsEmpty() {
        AppSyncCase app;
        app.service.capacity().span = {};
        QVERIFY(hasFailed(app.sync()));
        QVERIFY(app.store.capacities().empty());
        QVERIFY(!AppMarks(app.store).syncedAt());
    }

    void namesWhatWasRenamedAndLosesNothing_data() {
        QTest::addColumn<QString>("renamed");
        QTest::addColumn<QString>("message");
        QTest::addColumn<bool>("fails");
        QTest::addColumn<int>("windows");
        QTest::newRow("usage") << kUsage << R"(no table "CU Detail")" << true << 0;
        QTest::newRow("needed column") << "CU Detail[Interactive]" << R"(no column "Interactive".)" << true << 0;
        QTest::newRow("optional column") << "CU Detail[Interactive delay %]" << R"(lacks "Interactive delay %")"
                                         << false << 359;
        QTest::newRow("overage") << "Timepoint Overage Detail" << R"(no table "Timepoint Overage Detail")" << true
                                 << 359;
        QTest::newRow("totals") << QString(kTotals) + "[CU (s)]" << R"-(no column "CU (s)")-" << true << 359;
        QTest::newRow("items") << "Items" << R"(no table "Items")" << true << 359;
        QTest::newRow("capacities") << "Capacities[Capacity Id]" << R"(no column "Capacity Id")" << true << 0;
    }
    void namesWhatWasRenamedAndLosesNothing() {
        QFETCH(QString, renamed);
        QFETCH(QString, message);
        AppSyncCase app;
        app.service.state.renamed = {renamed};
        const ImportResult result = app.sync();
        VERIFY_HAS(messagesOf(result), message);
        QTEST(hasFailed(result), "fails");
        QTEST(static_cast<int>(result.total().counts.windows), "windows");

        app.service.state.renamed.clear();
        QCOMPARE(messagesOf(app.sync()), "");
        QCOMPARE(app.difference(), "");
        QCOMPARE(itemRankingOf(app).entries.at(0).consumer.name, "Ledger 3");
    }

    void doesNotPullAgainForAColumnThatStaysAway() {
        AppSyncCase app;
        app.service.state.renamed = {"CU Detail[Processed overage]"};
        app.sync();
        app.service.state.queries.clear();
        app.sync();
        // One query to learn of the column again, and its retry.
        QVERIFY(app.service.queriesOf(kUsage).size() <= 2);
    }

    void goesOnAfterBeingCancelled() {
        AppSyncCase app;
        ModelCapacity& capacity = app.service.capacity();
        capacity.span.start -= 48h;
        capacity.paused = {capacity.span.start + 1h, capacity.span.end - 1h};
        std::stop_source stop;
        app.request.stop = stop.get_token();
        app.request.progress = [&](const QString&, double done) {
            if (done > 0)
                stop.request_stop();
        };
        QVERIFY(app.sync().has(FileResult::Outcome::Cancelled));
        app.request = {.connection = {}, .firstBackoff = 1ms};
        app.sync();
        QCOMPARE(app.difference(), "");
    }

    void pullsAgainWhatWasTakenBackButNotWhatWasRemoved() {
        AppSyncCase app;
        app.sync();
        const Capacity stored = app.history().capacity();
        editStore(app.store, [&](StoreEditor& editor) {
            editor.removeRange(stored.key, {stored.span.start, stored.span.start + 1h});
        });
        QCOMPARE(app.sync().total().counts.windows, 0);

        const ImportId import = listImports(app.store).at(0).id;
        editStore(app.store, [&](StoreEditor& editor) { editor.takeBack(import); });
        app.sync();
        QCOMPARE(app.difference(), "");
        QCOMPARE(itemRankingOf(app).entries.at(0).consumer.name, "Ledger 3");
    }

    void pullsAgainTheTotalsOfAnImportThatHadNothingElse() {
        AppSyncCase app;
        ModelCapacity& capacity = app.service.capacity();
        capacity.span.start -= 4 * kTimepointsPerDay;
        capacity.paused = {capacity.span.start + 1h, capacity.span.end - 1h};
        app.service.state.renamed = {"Metrics By Item Operation And Day"};
        QVERIFY(hasFailed(app.sync()));
        QVERIFY(!AppMarks(app.store).syncedAt());
        app.store.database().run("UPDATE import SET name = 'An earlier day'");
        app.service.state.renamed = {};
        const std::int64_t dailyRows = app.sync().total().counts.dailyRows;
        QVERIFY(dailyRows >= 2 * app.service.state.model.items);

        const ImportId import = listImports(app.store).at(0).id;
        editStore(app.store, [&](StoreEditor& editor) { editor.takeBack(import); });
        QCOMPARE(app.sync().total().counts.dailyRows, dailyRows);
    }

    void theLastDayOfAStalledModelIsPulledAgain() {
        AppSyncCase app;
        const Timepoint noon = timepointOf(dayOf(app.service.capacity().span.end)) - 3 * kTimepointsPerDay + 6h;
        app.service.capacity().span = {noon - 1h, noon};
        app.sync();
        app.service.state.model.dailyCuS = 250;
        QCOMPARE(app.sync().total().counts.updated, app.service.state.model.items);
        QCOMPARE(app.difference(), "");
    }

    void aDayThatFailsDoesNotHoldBackOlderOnes() {
        AppSyncCase app;
        ModelCapacity& capacity = app.service.capacity();
        capacity.span.start -= 2 * kTimepointsPerDay;
        capacity.paused = {capacity.span.start + 1h, capacity.span.end - 1h};
        app.service.state.faults["CU Detail"].assign(5, Fault::NoDataLocation);
        VERIFY_HAS(messagesOf(app.sync()), "\"CU Detail\" failed for");
        QVERIFY(app.history().capacity().span.start == capacity.span.start);
        app.sync();
        QCOMPARE(app.difference(), "");
    }

    void pullingTheSameAgainFindsNoConflicts() {
        AppSyncCase app;
        app.sync();
        app.request.again = true;
        QCOMPARE(app.sync().total().counts.conflicts, 0);
    }

    void aWantedCapacityThatIsNotListedFailsTheSync() {
        AppSyncCase app;
        app.request.connection.capacities = {"finance", "Sales"};
        const ImportResult result = app.sync();
        QVERIFY(hasFailed(result));
        VERIFY_HAS(messagesOf(result), "does not list \"Sales\"");
        QCOMPARE(app.difference(), "");
    }

    void fetchesThePeakOfAnIncidentOnceAndOtherTimepointsWhenAsked() {
        AppSyncCase app;
        ModelCapacity& capacity = app.service.capacity();
        capacity.throttled = {capacity.span.start + 1h, capacity.span.start + 80min};
        QCOMPARE(app.sync().total().counts.operations, 2);
        const History history = app.history();
        const auto groups = operationGroupsAt(history, detailAt(history, capacity.peak()), Dimension::Item);
        QCOMPARE(groups.size(), 2U);
        QCOMPARE(groups[0].consumer->name, "Ledger 1");
        VERIFY_NEAR(groups[0].billableCuMs, 300'000, 0.01);
        VERIFY_NEAR(groups[1].billableCuMs, 20'000, 0.01);
        app.sync();
        QCOMPARE(app.service.queriesOf("Timepoint Interactive Detail").size(), 1);

        const Timepoint calm = capacity.span.start + 10min;
        const auto fetch = [&](Timepoint at) {
            return messagesOf(fetchOperations(app.store, app.request, capacity.id.toLower(), at).imported);
        };
        app.service.state.faults["Timepoint Interactive Detail"] = {Fault::Empty};
        VERIFY_HAS(fetch(calm), "stay unknown");
        QVERIFY(lacksOperations(app.history(), calm));
        QCOMPARE(fetch(calm), "");
        QVERIFY(!lacksOperations(app.history(), calm));
        VERIFY_HAS(fetch(capacity.span.start - 1h), "does not have this timepoint");
        QCOMPARE(app.difference(), "");
    }

    void healthAllowsForTheDelay() {
        AppSyncCase app;
        app.sync();
        const History history = app.history();
        const Instant end = history.capacity().span.end;
        QVERIFY(!healthOf(history, end + 45min, {}).isStale());
        QVERIFY(healthOf(history, end + 46min, {}).isStale());
    }

    void tellsOfDaysThatWereLost() {
        AppSyncCase app;
        ageLastSync(app.store.path(), 16 * 24h);
        VERIFY_HAS(messagesOf(app.sync()), "no longer has the first 2 d");
        QCOMPARE(messagesOf(app.sync()), "");
    }

    void warnsWhenASyncFailsCloseToTheLimit() {
        AppSyncCase app;
        ageLastSync(app.store.path(), 12 * 24h);
        app.service.state.faults["Capacities"] = {Fault::SettingOff};
        VERIFY_HAS(messagesOf(app.sync()), "last synced 12 d");
        QCOMPARE(messagesOf(app.sync()), "");
    }

    void coverageIsASetOfTimepoints() {
        Coverage coverage;
        std::array<bool, 40> isHeld{};
        for (int step = 0; step < 500; ++step) {
            const int start = step * step % 31;
            const int end = start + step % 8;
            const bool adds = step % 7 < 4;
            std::fill(isHeld.begin() + start, isHeld.begin() + end, adds);
            if (adds)
                coverage.add({nth(start), nth(end)});
            else
                coverage.remove({nth(start), nth(end)});
            for (int place = 0; place < 40; ++place)
                QCOMPARE(coverage.missingIn(TimeRange::of(nth(place))).empty(), isHeld[place]);
        }
    }
};

QTEST_GUILESS_MAIN(AppSyncTest)
#include "app_sync_test.moc"
