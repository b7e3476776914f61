#include "core/planning/played_range.h"
#include "core/planning/recovery.h"
#include "core/results/incident_results.h"
#include "core/results/recovery_results.h"
#include "core/results/report_text.h"
#include "tests/support/tenant_case.h"

using namespace headroom;
using namespace headroom::test;

namespace {

using NewWork = LoadForecast::NewWork;

/// An F16 that uses 10 CU, and has for ever.
QByteArray steadyLine(int window, double debtCuS) {
    QJsonObject data = summaryData(window, 62.5, 0, 16);
    const auto line = [&](double windows) {
        return 100 * (debtCuS + 300 * (windows - windows * (windows - 1) / 2 / 2880)) / (windows * 480);
    };
    data["interactiveDelayThresholdPercentage"] = line(20);
    data["interactiveRejectionThresholdPercentage"] = line(120);
    data["backgroundRejectionThresholdPercentage"] = line(2880);
    data["overageTotalCapacityUnitMs"] = debtCuS * 1000;
    return eventLine("Summary", data);
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void recoversAsMicrosoftsLowerBoundSays() {
        for (const auto& [line, windows, minutes] :
             {std::tuple(0U, 20, 15), std::tuple(1U, 120, 90), std::tuple(2U, 2880, 36 * 60)}) {
            Fixture fixture;
            QJsonObject data = summaryData(0, 0, 0);
            data["overageTotalCapacityUnitMs"] = 2.5 * windows * 60'000;
            fixture.import(eventLine("Summary", data));
            QCOMPARE(recoveryOptions(requireForecast(fixture.history(), nth(0)), "F2", {})[0]
                         .nothingNew.minutesToClear[line],
                     minutes);
        }
    }

    void comparesTheWaysOut() {
        // Two days of an F2 land at once: 120 CU-s in each of 2,880 windows.
        Fixture fixture;
        const LoadForecast forecast =
            requireForecast(storedRun(fixture, scenarioOn("F2", "1h", R"("jobs": [{"cuSeconds": 345600}])")), nth(0));
        QVERIFY(forecast.isExact() && isThrottling(forecast));
        const auto options = recoveryOptions(forecast, "F2", {});
        const std::array minutes{48 * 60 - 10.0, 0.0, 0.0, 0.0, 0.0};
        const std::array costs{0.0, 2 * (24 - 5.0 / 60) * 0.18, 6 * (24 - 5.0 / 60) * 0.18, 96 * 0.18, 48 * 0.18 * 3};
        for (std::size_t i = 0; i < options.size(); ++i) {
            QCOMPARE(options[i].nothingNew.minutesToClearAll(), minutes[i]);
            VERIFY_NEAR(options[i].nothingNew.cost, costs[i], 0.1);
            QVERIFY(!isKnown(options[i].usualLoad.cost));
        }
        QCOMPARE(options[0].nothingNew.minutesToClear[kBackgroundRejectionLine], 24 * 60);
        QVERIFY(!isKnown(recoveryOptions(forecast, "P1", {})[3].nothingNew.cost));
    }

    void paysOffTheWorkedDebtUnderSteadyLoad() {
        Fixture fixture;
        QByteArray lines;
        for (int window = 0; window <= 2880; ++window)
            lines += steadyLine(window, window == 2880 ? 1'400'000 : 0);
        fixture.import(lines);
        const LoadForecast forecast = requireForecast(fixture.history(), nth(2880));
        QVERIFY(!forecast.isExact());
        for (const auto& [remedy, hours] : {std::pair(Remedy::Wait, 64.8), std::pair(Remedy::ScaleUp, 17.7)}) {
            int inDebt = 0;
            project(forecast, {.remedy = remedy, .work = NewWork::Usual}, 4 * kTimepointsPerDay,
                    [&](const Window& window) { inDebt += window.debtCuMs > 0 ? 1 : 0; });
            VERIFY_NEAR(inDebt / 120.0, hours, 0.05);
        }
        // Without the debt, the other 6 CU of a day are free.
        fixture.import(steadyLine(2881, 0));
        VERIFY_NEAR(toCuS(roomIn(requireForecast(fixture.history(), nth(2881))).usualLoadCuMs), 6 * 86'400, 100);
    }

    void theLargestJobIsJustWhatFits() {
        const auto load = [](double jobCuS) {
            return R"("jobs": [{"cuSeconds": 50000}, {"cuSeconds": 30000, "at": "7h"}, {"at": "20h", "cuSeconds": )" +
                   QByteArray::number(jobCuS, 'f') + "}]";
        };
        Fixture fixture;
        const double largestCuS = toCuS(
            roomIn(requireForecast(storedRun(fixture, scenarioOn("F2", "1d", load(0))), nth(2400))).nothingNewCuMs);
        for (const double extra : {0, 2})
            QCOMPARE(playedRangeOf(scenarioOn("F2", "3d", load(largestCuS + extra)), {nth(0), nth(8640)}, 100)
                         .summary.incidents.size(),
                     extra > 0 ? 1 : 0);
    }

    void recoveryKnowsWhatTheLinesDoNotShow() {
        Fixture surge;
        surge.import(stateLine(0, "Overloaded", "SurgeProtectionActive") + steadyLines(0, 5, 80, 80));
        const LoadForecast surging = requireForecast(surge.history(), nth(4));
        QCOMPARE(roomIn(surging).largestJobCuMs(), 0);
        QVERIFY(!isKnown(recoveryOptions(surging, "F2", {}).at(0).nothingNew.minutesUntilFree()));

        Fixture paid;
        const LoadForecast paying = requireForecast(
            storedRun(paid, scenarioOn("F2", "1h", R"("paidOverage": {}, "jobs": [{"cuSeconds": 200000}])")), nth(60));
        VERIFY_HAS(recoverySentence(paying, recoveryOptions(paying, "F2", {}), NewWork::None, {}),
                   "Capacity overage is keeping");

        for (const auto& [last, obstacle] : {std::pair(summaryLine(5, 600, 600), ForecastObstacle::SuspectedSpike),
                                             std::pair(summaryLine(5, 0, 250, 0), ForecastObstacle::NoCapacityUnits)}) {
            Fixture unclear;
            unclear.import(steadyLines(0, 5, 50) + last);
            QCOMPARE(std::get<ForecastObstacle>(LoadForecast::from(unclear.history(), nth(5))), obstacle);
        }
    }

    void theUsualLoadLeavesOutTheIncidentsCause() {
        Fixture fixture;
        const History history = storedRun(
            fixture,
            scenarioOn("F2", "6d",
                       R"("jobs": [{"cuSeconds": 50000, "every": "1d"}, {"cuSeconds": 200000, "at": "26h"}])"));
        QVERIFY(requireForecast(history, nth(30 * 120)).usualDay().start >= nth(54 * 120));
    }

    void theUsualLoadIsThatOfTheSameKindOfDay() {
        // The history runs from Monday to Monday, and most of its calm days lie before the weekend.
        Fixture fixture;
        const History history = storedRun(
            fixture, scenarioOn("F2", "8d",
                                "'jobs': [{'cuSeconds': 2880, 'every': '1d'}, {'cuSeconds': 43200, 'at': '9h', "
                                "'every': '1d', 'days': 'mon-fri'}, {'cuSeconds': 400000, 'at': '1d 2h'}]"));
        for (const auto& [day, jobCuS] : {std::pair(7, 15), std::pair(5, 0)}) {
            const LoadForecast forecast = requireForecast(history, hour(24 * day + 1));
            VERIFY_NEAR(toCuS(forecast.newWorkAt(Timepoints(12h), NewWork::Usual).usedCuMs), jobCuS, 1e-6);
        }
    }

    void recoveryFromTheLinesCanBeFollowed_data() {
        QTest::addColumn<double>("capturedFromHour");
        QTest::addColumn<bool>("isClose");
        QTest::newRow("a day of history") << 20.0 << true;
        QTest::newRow("ten minutes of history") << 47.85 << false;
    }
    void recoveryFromTheLinesCanBeFollowed() {
        QFETCH(double, capturedFromHour);
        QFETCH(bool, isClose);
        // At hour 48, 60% of an F8 is booked for 2 more hours, 55% for 12, and 50% for 23.
        const QByteArray load =
            "'throttling': false, 'jobs': [{'cuSeconds': 414720, 'at': '2h', 'every': '1d', 'count': 2},"
            "{'cuSeconds': 380160, 'at': '36h'}, {'cuSeconds': 345600, 'at': '47h'}]";
        CapturedRun run(scenarioOn("F8", "2d 30s", load));
        run.loseAll({nth(0), hour(capturedFromHour)});
        run.operations.clear();
        Fixture fixture;
        const auto options = recoveryOptions(requireForecast(run.importInto(fixture), hour(48)), "F8", {});

        const TimeRange ahead{hour(48), hour(120)};
        const auto throttledMinutesWith = [&](const QByteArray& actions) {
            return playedRangeOf(scenarioOn("F8", "5d", load + ", 'actions': [" + actions + "]"), ahead, 1)
                .summary.throttledMinutes();
        };
        const double trueMinutes = throttledMinutesWith("");
        const RemedyOutcome& waiting = options[0].nothingNew;
        QVERIFY(waiting.minutesToClearAtBest <= trueMinutes && waiting.minutesToClearAll() >= trueMinutes);
        QCOMPARE(waiting.minutesToClearAtBest > 0.97 * waiting.minutesToClearAll(), isClose);

        const RemedyOutcome& scaled = options[2].nothingNew;
        const auto keptFor = [&](double minutes) {
            return throttledMinutesWith("{'at': '48h', 'do': 'resize', 'sku': 'F32'}, {'at': '48h " +
                                        QByteArray::number(minutes) + "m', 'do': 'resize', 'sku': 'F8'}");
        };
        QCOMPARE(keptFor(scaled.minutesToKeep), scaled.minutesToClearAll());
        QVERIFY(!isClose || keptFor(0.97 * scaled.minutesToKeep) > scaled.minutesToClearAll());
    }

    void aLineThatMovesInStepsGivesTheSameRecovery() {
        const CapturedRun exact(
            scenarioOn("F8", "3d",
                       "'throttling': false, 'jobs': [{'cuSeconds': 110000, 'every': '6h'},"
                       "{'cuSeconds': 500000, 'at': '48h'}], 'traffic': [{'cuSeconds': 50, 'perHour': 9}]"));
        CapturedRun stepped = exact;
        stepped.operations.clear();
        // The line keeps the background work that was used since the last of it arrived.
        double staleCuMs = 0;
        for (WindowRecord& record : stepped.windows) {
            Window& window = record.window;
            if ((window.start - nth(0)) % 6h == 0s)
                staleCuMs = 0;
            window.linePct[kBackgroundRejectionLine] += 100 * staleCuMs / (2880 * window.budgetCuMs());
            staleCuMs += window.backgroundCuMs;
        }
        Fixture fromOperations;
        Fixture fromLines;
        const History truth = exact.importInto(fromOperations);
        const History history = stepped.importInto(fromLines);
        const auto trueOptions = recoveryOptions(requireForecast(truth, hour(53)), "F8", {});
        const auto options = recoveryOptions(requireForecast(history, hour(53)), "F8", {});
        const double trueMinutes = trueOptions[0].nothingNew.minutesToClearAll();
        VERIFY_NEAR(options[0].nothingNew.minutesToClearAll(), trueMinutes, 0.03 * trueMinutes);
        VERIFY_NEAR(options[3].nothingNew.cost, trueOptions[3].nothingNew.cost, 0.01);
        const double trueRoomCuMs = roomIn(requireForecast(truth, hour(47))).nothingNewCuMs;
        VERIFY_NEAR(roomIn(requireForecast(history, hour(47))).nothingNewCuMs, trueRoomCuMs, 0.03 * trueRoomCuMs);
    }

    void eachSkuFamilyHasItsOwnWaysOut() {
        Fixture fixture;
        const LoadForecast forecast =
            requireForecast(storedRun(fixture, scenarioOn("F64", "1h", "'jobs': [{'cuSeconds': 8000000}]")), nth(0));
        for (const auto& [sku, offered, priced] :
             {std::tuple("F64", "Wait,Scale to F128,Scale to F256,Pause,Capacity overage", true),
              std::tuple("", "Wait,Scale to 128 CU,Scale to 256 CU,Pause,Capacity overage", true),
              std::tuple("A4", "Wait,Scale to A5,Scale to A6,Pause", false),
              std::tuple("P1", "Wait,Autoscale by 8 v-cores,Autoscale by 24 v-cores", false),
              std::tuple("FTL64", "Wait", false)}) {
            const std::vector<RecoveryOption> options = recoveryOptions(forecast, sku, {});
            QStringList names;
            for (const RecoveryOption& option : options) {
                if (isKnown(option.nothingNew.minutesToClearAll()))
                    names << remedyName(option);
            }
            QCOMPARE(names.join(','), offered);
            QCOMPARE(isKnown(options[1].nothingNew.cost), priced);
        }
    }

    void sideEffectsDescribeTheirOwnCase() {
        // 120% of an F2 arrives every day, so only without new work does the throttling end.
        Fixture fixture;
        const History history = storedRun(
            fixture, scenarioOn("F2", "5d", "'throttling': false, 'jobs': [{'cuSeconds': 8640, 'every': '1h'}]"));
        const LoadForecast forecast = requireForecast(history, hour(72));
        const std::vector<RecoveryOption> options = recoveryOptions(forecast, "F2", {});
        VERIFY_HAS(sideEffectsOf(options[0], NewWork::None, forecast), "until it clears");
        VERIFY_HAS(sideEffectsOf(options[0], NewWork::Usual, forecast), "leaves no room");
        VERIFY_HAS(sideEffectsOf(options[1], NewWork::None, forecast), "Keep it for at least");
        VERIFY_HAS(sideEffectsOf(options[1], NewWork::Usual, forecast), "would bring the throttling back");
    }

    void cannotRecoverFromLostTime() {
        Fixture fixture;
        fixture.import(summaryLine(0, 50) + summaryLine(100, 50));
        QVERIFY_THROWS_EXCEPTION(Error, requireForecast(fixture.history(), nth(50)));
    }

    /// From 01:00 to 01:27, queries of 600 CU-s come every 3 minutes, where an F2 has 360. Each is used
    /// up in 5 minutes, so the carryforward rises until just after 01:30. When the delay begins, it would seem over at
    /// once.
    void aReportJudgesTheWaysOutOnceTheCauseHasRun() {
        TenantCase tenant;
        tenant.add("a", scenarioOn("F2", "6h",
                                   "'throttling': false, 'jobs': [{'type': 'interactive', 'cuSeconds': 600, 'at': "
                                   "'1h', 'every': '3m', 'count': 10},"
                                   "{'type': 'interactive', 'cuSeconds': 1, 'every': '5m'}]"));
        const ReportText text =
            reportTextOf(tenant.history(), framed(incidentsOf(tenant.history(), kPlausibleTime).at(0).facts.incident),
                         {.zone = QTimeZone::utc(), .defaultPrices = {}, .sizing = {}});
        const auto ways = std::ranges::find(text.sections, "What were the ways out?", &ReportSection::heading);
        QVERIFY(ways != text.sections.end());
        VERIFY_HAS(ways->text, "As seen on Mon 2 Mar 01:3");
    }
};

QTEST_GUILESS_MAIN(RecoveryTest)
#include "recovery_test.moc"
