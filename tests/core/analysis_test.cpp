#include "core/history/causes.h"
#include "core/history/drill_down.h"
#include "core/history/incident_analysis.h"
#include "core/history/patterns.h"
#include "core/import/run_importer.h"
#include "core/results/incident_results.h"
#include "core/storage/store_editor.h"
#include "tests/support/fixture.h"

#include <random>

using namespace headroom;
using namespace headroom::test;

namespace {

void storeScenario(Fixture& fixture, const QByteArray& members) {
    const QByteArray head = R"({"name": "t", "sku": "F2", "start": "2026-03-02T00:00:00Z", "duration": "9d", )";
    storeRuns(fixture.store, std::array{parseScenario(head + members + "}")});
}

/// A job that ended hours earlier fills the capacity; at 10:00 a query tips it over, and others are held back.
QByteArray incidentAtTen(const QByteArray& action) {
    return R"("jobs": [{"item": "Backfill", "user": "etl", "cuSeconds": 172800, "at": "1h", "runs": "2h"},
        {"item": "Query", "user": "ann", "type": "interactive", "cuSeconds": 60, "at": "10h"},
        {"item": "Report", "user": "bob", "type": "interactive", "cuSeconds": 0, "at": "10h10m", "every": "1m", "count": 7}],
        "actions": [)" +
           action + "]";
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void totalsAgreeInEveryViewOfAnyRange() {
        Fixture fixture;
        storeScenario(
            fixture,
            R"("jobs": [{"item": "A", "workspace": "X", "cuSeconds": 9000, "every": "5h", "spread": 0.9, "user": ["u", "v"]},
            {"item": "A", "workspace": "Y", "workload": "DMS", "cuSeconds": 7000, "every": "7h"}, {"cuSeconds": 500, "every": "3h", "preview": true}],
            "traffic": [{"cuSeconds": 30, "perHour": 20, "user": ["v", "w"]}],
            "actions": [{"at": "2d", "do": "resize", "sku": "F4"}, {"at": "150h", "do": "pause"}, {"at": "153h", "do": "resume"}])");
        std::mt19937 random(2);
        for (int round = 0; round < 20; ++round) {
            const History history = fixture.history({500, round % 2 == 0});
            const Timepoint start = nth(static_cast<int>(random() % 12'000));
            const TimeRange range =
                TimeRange{start, start + Timepoints(1 + random() % 20'000)}.within(history.capacity().span);
            std::vector<double> pcts;
            double usedCuMs = 0; // There is no debt, so all of the pause's bill is load.
            history.forEachRow(range, [&](const SeriesRow& row) {
                usedCuMs += row.window.usedCuMs;
                if (history.counts(row))
                    pcts.push_back(row.window.utilizationPct());
            });
            for (const Dimension by :
                 {Dimension::Workload, Dimension::Workspace, Dimension::Item, Dimension::Operation, Dimension::User}) {
                const Ranking ranking = rankConsumers(history, range, by);
                QCOMPARE(ranking.restCuMs, 0.0);
                VERIFY_NEAR(ranking.totalCuMs, usedCuMs, 0.01);
                const Ranking::Entry& top = ranking.entries.at(0);
                // What is drawn over time leaves out a hidden bill.
                const auto halves =
                    loadCuMsOf(history, top.consumer,
                               std::array{TimeRange::of(start), TimeRange{start + kOneTimepoint, range.end}}, {});
                const Ranking atPause = rankConsumers(history, TimeRange::of(nth(150 * 120)).within(range), by);
                const auto billed = std::ranges::find_if(
                    atPause.entries, [&](const auto& entry) { return entry.consumer == top.consumer; });
                const bool hidesBill = history.policy().hide && billed != atPause.entries.end();
                VERIFY_NEAR(halves[0] + halves[1], top.cuMs - (hidesBill ? billed->cuMs : 0), 0.01);
            }
            double operationsCuMs = 0;
            for (const OperationShare& share : operationSharesAt(history, detailAt(history, start)))
                operationsCuMs += share.operation && share.billable() ? share.cuMs : 0;
            VERIFY_NEAR(operationsCuMs, history.rowAt(start).value().window.usedCuMs, 1e-6);
            std::ranges::sort(pcts);
            QCOMPARE(percentile95Pct(history, range), pcts[(pcts.size() * 95 + 99) / 100 - 1]);
        }
        QCOMPARE(rankConsumers(fixture.history(), kPlausibleTime, Dimension::Item).entries.size(), 3U); // A twice
    }

    void causesAreToldApartFromThoseAffected() {
        Fixture fixture;
        storeScenario(fixture, incidentAtTen({}));
        const History history = fixture.history();
        const Attribution found = attribute(history, describeIncidents(history, kPlausibleTime).at(0).incident, true);
        const Contributor& largest = found.causes.contributors.at(0);
        QCOMPARE(largest.consumer.name, "Backfill");
        QCOMPARE(isoOf(largest.firstStart.value()), "2026-03-02T01:00:00Z");
        QCOMPARE(found.affected.size(), 1U);
        QCOMPARE(found.affected[0].user.value().name, "bob");
        QCOMPARE(found.affected[0].rejected, 7);
    }

    void anIncidentSaysHowItEnded() {
        for (const auto& [action, ending] : {std::pair("", Ending::BurnedDown),
                                             std::pair("{'at': '11h', 'do': 'resize', 'sku': 'F4'}", Ending::Resized),
                                             std::pair("{'at': '11h', 'do': 'pause'}", Ending::Paused)}) {
            Fixture fixture;
            storeScenario(fixture, incidentAtTen(QByteArray(action).replace("'", "\"")));
            QCOMPARE(describeIncidents(fixture.history(), kPlausibleTime).at(0).ending, ending);
        }
        Fixture cut;
        cut.import(steadyLines(0, 5, 150, 120));
        QCOMPARE(describeIncidents(cut.history(), kPlausibleTime).at(0).ending, Ending::Unknown);
    }

    void systemEventsGiveWhatWasBilled() {
        const auto detailsOf = [](const History& history) {
            const Table events = systemEventTable(history, kPlausibleTime, {});
            QStringList details;
            for (std::size_t row = 0; row < events.rows; ++row)
                details << std::get<QString>(events.cell(row, 2));
            return details;
        };
        Fixture fixture;
        fixture.import(sample("events.jsonl"));
        VERIFY_HAS(detailsOf(fixture.history()).back(), "47.41 CU-hours, about $8.53");
        Fixture paid;
        storeScenario(paid, R"("jobs": [{"cuSeconds": 345600}], "paidOverage": {"limitCuHours": 1})");
        VERIFY_HAS(detailsOf(paid.history()).at(0), "1 CU-hours over 30 min");
    }

    void operationsAloneGiveDerivedWindowsUntilRecordedOnesCome() {
        Fixture fixture;
        fixture.import(sample("operations.jsonl"));
        QVERIFY(fixture.summary().derived);
        // They end with the last operation, at 08:06:00. The rest is taken from the expected series itself.
        const QByteArrayList derived = fixture.seriesCsv().trimmed().split('\n');
        QCOMPARE(derived.size(), 1 + 13);
        const QByteArrayList later = sample("expected-series.csv").split('\n').mid(derived.size());
        QCOMPARE(differenceFromExpectedSeries((derived + later).join('\n').replace('\r', "")), "");

        QCOMPARE(fixture.import(sample("events.jsonl")).counts.windows, 40);
        QVERIFY(!fixture.summary().derived);
        QCOMPARE(differenceFromExpectedSeries(fixture.seriesCsv()), "");
        for (const std::size_t capacities : {1U, 0U}) {
            editStore(fixture.store,
                      [&](StoreEditor& editor) { editor.takeBack(listImports(fixture.store).at(0).id); });
            QCOMPARE(fixture.store.capacities().size(), capacities);
            QVERIFY(capacities == 0 || fixture.summary().derived);
            QCOMPARE(summariesAgainstWindows(fixture.store.path()), "");
        }
    }

    void patternsFollowTheZone() {
        Fixture fixture;
        // 2026-10-25 00:00 UTC is 02:00 in Berlin, an hour that comes twice.
        constexpr int kChange = 237 * 2880;
        fixture.import(steadyLines(kChange, kChange + 130, 10) + summaryLine(kChange + 130, 19) +
                       steadyLines(kChange + 131, kChange + 250, 10) + steadyLines(kChange + 2880, kChange + 2890, 30));
        const auto cells = hourCells(fixture.history(), kPlausibleTime, QTimeZone("Europe/Berlin"));
        QCOMPARE(cells.size(), 3U);
        QCOMPARE(cells[0].hour, 2);
        QCOMPARE(cells[0].range.length().count(), 240);
        QCOMPARE(cells[0].values.peakPct, 19.0);
        const auto floors = weeklyFloors(fixture.history(), QTimeZone::utc());
        QCOMPARE(floors.size(), 2U);
        QCOMPARE(floors[0].backgroundPct, 10.0);
        QCOMPARE(floors[1].backgroundPct, 30.0);
    }
};

QTEST_GUILESS_MAIN(AnalysisTest)
#include "analysis_test.moc"
