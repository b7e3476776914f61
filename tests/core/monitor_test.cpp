#include "core/live/folder_watch.h"
#include "core/results/health_results.h"
#include "core/storage/store_editor.h"
#include "tests/support/fixture.h"
#include "tests/support/program.h"

#include <QStringConverter>
#include <QStringEncoder>

#include <random>

using namespace headroom;
using namespace headroom::test;

namespace {

/// A watched folder that is written to a piece at a time.
struct Inbox : Fixture {
    FolderWatch watch{path("in")};
    QByteArray written;

    FileResult append(const QByteArray& more, Milliseconds later = {}) {
        write("in/file", written += more);
        return scan(later);
    }
    FileResult scan(Milliseconds later = {}) { return watch.importNews(store, currentInstant() + later).total(); }
};

std::vector<Alert> alertsAt(AlertWatch& watch, const History& history, Instant now) {
    return alertsOf(watch.update(history, now, {}), history.capacity());
}

QStringList titlesOf(const std::vector<Alert>& alerts) {
    QStringList titles;
    std::ranges::transform(alerts, std::back_inserter(titles), &Alert::title);
    return titles;
}

QByteArray delayLines(int from, int to, double delayPct) {
    QByteArray lines;
    for (int window = from; window < to; ++window)
        lines += eventLine("Summary", with(summaryData(window, 60), "interactiveDelayThresholdPercentage", delayPct));
    return lines;
}

} // namespace

class MonitorTest : public QObject {
    Q_OBJECT

private slots:
    void aFileWrittenInAnyPiecesEqualsTheWholeFile_data() {
        QTest::addColumn<QByteArray>("contents");
        for (const char* name :
             {"events.jsonl", "events-array.json", "summary-table.csv", "raw-table.csv", "kusto-v2.json"})
            QTest::newRow(name) << sample(name);
        QTest::newRow("UTF-16") << QByteArray(QStringEncoder(
            QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(QString(sample("summary-table.csv"))));
    }
    void aFileWrittenInAnyPiecesEqualsTheWholeFile() {
        QFETCH(QByteArray, contents);
        Inbox inbox;
        FileResult total;
        for (std::mt19937 random(7); inbox.written.size() < contents.size();)
            total.add(inbox.append(contents.mid(inbox.written.size(), 1 + static_cast<qsizetype>(random() % 6000))));
        QCOMPARE(differenceFromExpectedSeries(inbox.seriesCsv()), "");
        QCOMPARE(total.rejected, 0);
        QVERIFY(total.counts.duplicates <= 1);
        QCOMPARE(listImports(inbox.store).size(), 1);
        QCOMPARE(FolderWatch(inbox.path("in")).importNews(inbox.store, currentInstant()).files.size(), 0);
    }

    void aHalfWrittenLastLineWaits() {
        Inbox table;
        QCOMPARE(table
                     .append("capacityId,windowStartTime,baseCapacityUnits,capacityUnitMs\na,2026-03-02T00:00:00Z,2,"
                             "600\na,2026-03-02T00:00:30Z,2,12")
                     .counts.windows,
                 1);
        QCOMPARE(table.append("00", 1min).counts.windows, 0);
        QCOMPARE(table.scan(3min).counts.windows, 1);
        QCOMPARE(table.rows().back().window.usedCuMs, 1200);

        Inbox events;
        QCOMPARE(events.append(summaryLine(0, 5) + summaryLine(1, 5).chopped(2), 1min).rejected, 0);
        QCOMPARE(events.scan(3min).rejected, 1);
        QCOMPARE(events.append("}").counts.windows, 1);
    }

    void aFileThatNeedsAnswersIsLeftToTheAdmin() {
        Inbox inbox;
        inbox.write("in/file", "Timepoint,100% in CU(s),Total CU(s)\n2026-03-02 10:00:30,60,30\n");
        const auto news = [&] { return FolderWatch(inbox.path("in")).importNews(inbox.store, currentInstant()).files; };
        VERIFY_HAS(news().at(0).message, "Import it once by hand");
        QCOMPARE(inbox.importPath(inbox.path("in/file"), {.capacity = "Prod", .utcOffset = 0h}).total().counts.windows,
                 1);
        QVERIFY(news().empty());
    }

    void aReplacedFileIsReadFromItsStart() {
        Inbox inbox;
        inbox.append(steadyLines(0, 5, 10));
        inbox.written.clear();
        QCOMPARE(inbox.append(steadyLines(10, 20, 10)).counts.windows, 10);
    }

    void aFailureIsToldOnce() {
        Inbox inbox;
        inbox.write("in/app.csv", sample("metrics-app-utilization.csv"));
        QVERIFY(inbox.watch.importNews(inbox.store, currentInstant() + 5min).has(FileResult::Outcome::Failed));
        QVERIFY(inbox.watch.importNews(inbox.store, currentInstant() + 1h).files.empty());
    }

    void alertsOnceForEachEpisode() {
        Fixture fixture;
        AlertWatch watch;
        const auto after = [&](int from, int to, double delayPct) {
            fixture.import(delayLines(from, to, delayPct));
            return alertsAt(watch, fixture.history(), nth(to));
        };
        QVERIFY(after(0, 10, 79).empty());
        const std::vector<Alert> warning = after(10, 20, 80);
        QCOMPARE(titlesOf(warning), {"Close to throttling"});
        QCOMPARE(warning[0].at, nth(10));
        VERIFY_HAS(warning[0].facts, "Top consumer: Spark");
        QCOMPARE(titlesOf(after(20, 30, 120)), {"Interactive delay"});
        QVERIFY(after(30, 40, 60).empty());
        QVERIFY(after(40, 50, 120).empty());
        QCOMPARE(titlesOf(after(50, 80, 60)), {"Throttling has ended"});
        QCOMPARE(titlesOf(after(80, 82, 120)), {"Interactive delay"});
        QVERIFY(watch.update(fixture.history(), nth(82) + 29min, {}).empty());
        QCOMPARE(titlesOf(alertsAt(watch, fixture.history(), nth(82) + 31min)), {"No new data"});
        QVERIFY(watch.update(fixture.history(), nth(82) + 40min, {}).empty());
    }

    void anAlertNamesTheJobThatHasJustLanded() {
        const Program program;
        const QString scenario =
            program.write("s.json", "{\"name\": \"t\", \"sku\": \"F2\", \"start\": \"2026-03-02T00:00:00Z\", "
                                    "\"duration\": \"1h\", \"jobs\": [{\"item\": \"Steady\", \"cuSeconds\": 100000}, "
                                    "{\"item\": \"Sudden\", \"cuSeconds\": 300000, \"at\": \"50m\"}]}");
        program.run({"simulate", scenario});
        Store store(program.storePath());
        AlertWatch watch;
        const auto alerts = alertsAt(watch, History(store, store.capacities().at(0), {}), nth(120));
        VERIFY_HAS(alerts.at(0).facts, "Top consumer: Sudden, 75%");
    }

    void theEndOfTheDataIsNotTakenForGoodNews() {
        Fixture jump;
        jump.import(steadyLines(0, 5, 50) + summaryLine(5, 600, 600));
        QCOMPARE(healthOf(jump.history(), nth(8), {}).level, Health::Level::Unknown);
        jump.import(summaryLine(6, 600, 600));
        QCOMPARE(healthOf(jump.history(), nth(8), {}).level, Health::Level::Throttling);

        Fixture told;
        told.import(steadyLines(0, 5, 50) + stateLine(20, "Overloaded", "InteractiveRejected"));
        VERIFY_HAS(healthText(healthOf(told.history(), nth(30), {})), "Interactive rejection");
    }

    void aPauseEndsTheThrottling() {
        Fixture fixture;
        AlertWatch watch;
        fixture.import(delayLines(0, 5, 120));
        watch.update(fixture.history(), nth(5), {});
        fixture.import(stateLine(5, "Suspended", "ManuallyPaused"));
        QCOMPARE(titlesOf(alertsAt(watch, fixture.history(), nth(6))), {"Throttling has ended"});
    }

    void aFileThatStaysCutOffIsReported() {
        Inbox inbox;
        inbox.write("in/reply.json", sample("kusto-v2.json").left(9000));
        QVERIFY(inbox.watch.importNews(inbox.store, currentInstant()).files.empty());
        const ImportResult result = inbox.watch.importNews(inbox.store, currentInstant() + 3min);
        VERIFY_HAS(result.files.at(0).message, "not whole");
    }

    void equalOperationsWithoutAnIdAllCount() {
        const QByteArray row = "a,Job,5,2026-03-02T00:00:00Z,2026-03-02T00:05:00Z\n";
        Inbox inbox;
        QCOMPARE(
            inbox.append("capacityId,itemName,capacityUnitMs,windowStartTime,windowEndTime\n" + row).counts.operations,
            1);
        QCOMPARE(inbox.append(row).counts.operations, 1);
    }

    void oldDataAndPausesRaiseNothing() {
        Fixture old;
        old.import(delayLines(0, 10, 150));
        QVERIFY(AlertWatch().update(old.history(), nth(500), {}).empty());

        Fixture paused;
        AlertWatch watch;
        paused.import(delayLines(0, 10, 20));
        watch.update(paused.history(), nth(10), {});
        paused.import(summaryLine(10, 90'000, 0));
        QVERIFY(watch.update(paused.history(), nth(11), {}).empty());
        QVERIFY(watch.update(paused.history(), nth(5000), {}).empty());
        QCOMPARE(healthText(healthOf(paused.history(), nth(5000), {})), "Paused.");
    }

    void checkExitsAsAMonitoringPlugin() {
        const int now = (timepointOf(currentInstant()) - nth(0)).count();
        const Program program;
        QCOMPARE(program.run({"check"}).exit, 3);
        for (const auto& [ago, pct, exit, start] :
             {std::tuple(100, 10, 3, "UNKNOWN"), std::tuple(9, 10, 0, "OK"), std::tuple(6, 85, 1, "WARNING"),
              std::tuple(3, 101, 2, "CRITICAL")}) {
            program.run({"import", program.write("events", delayLines(now - ago, now - ago + 3, pct))});
            const Outcome outcome = program.run({"check"});
            QCOMPARE(outcome.exit, exit);
            QVERIFY2(outcome.out.startsWith(start) && outcome.out.count('\n') == 1, outcome.out);
            QCOMPARE(program.run({"check", "--warn", "90"}).exit, exit == 1 ? 0 : exit);
        }
        QCOMPARE(program.run({"check", "--warn", "high"}).exit, 3); // Not 2, which would mean throttling.
    }

    void checkLeavesOutADeletedCapacity() {
        const int now = (timepointOf(currentInstant()) - nth(0)).count();
        QByteArray gone = steadyLines(0, 5, 50) + stateLine(5, "Deleted", "Deleted");
        gone.replace("cap-a", "cap-b");
        const Program program;
        program.run({"import", program.write("events", gone + steadyLines(now - 5, now, 50))});
        const Outcome outcome = program.run({"check"});
        QCOMPARE(outcome.exit, 0);
        VERIFY_HAS(outcome.out, "cap-a");
        QCOMPARE(program.run({"check", "-w", "40"}).exit, 1);
    }

    void checkTakesTheSpikeLimit() {
        const int now = (timepointOf(currentInstant()) - nth(0)).count();
        const Program program;
        program.run({"import", program.write("events", steadyLines(now - 5, now, 50) + summaryLine(now, 600, 600))});
        QCOMPARE(program.run({"check"}).exit, 3);
        QCOMPARE(program.run({"check", "--spike-limit", "700"}).exit, 2);
    }
};

QTEST_GUILESS_MAIN(MonitorTest)
#include "monitor_test.moc"
