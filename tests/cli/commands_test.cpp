#include "tests/support/program.h"

#include <QJsonArray>
#include <QXmlStreamReader>
#include <QtEndian>

using namespace headroom;
using namespace headroom::test;

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void plansFromTheCommandLine() {
        // Two days of an F2 land at once, which is exactly one day of an F4.
        const Program program;
        program.run(
            {"simulate",
             program.write(
                 "s.json",
                 R"({"name": "t", "sku": "F2", "start": "2026-03-02T00:00:00Z", "duration": "1d", "jobs": [{"cuSeconds": 345600}]})")});
        const QJsonDocument rows = program.json({"replay", "--sku", "f8"});
        QCOMPARE(rows.array().size(), 2880);
        QCOMPARE(rows[0]["utilization_pct"].toDouble(), 50);
        QCOMPARE(program.run({"replay", "--sku", "F3"}).exit, 2);

        QCOMPARE(program.run({"prices", "--cu-hour", "0.2", "--currency", "EUR"}).exit, 0);
        const QJsonDocument sizes = program.json({"rightsize"});
        QCOMPARE(sizes["recommended"].toString(), "F4");
        QCOMPARE(sizes["certain"], false);
        QCOMPARE(sizes["options"][0]["throttled_minutes"].toDouble(), 1440);
        QCOMPARE(sizes["options"][1]["monthly_cost"].toDouble(), 4 * 730 * 0.2);
        VERIFY_HAS(sizes["advice"].toString(), "584.00 EUR");

        const QJsonDocument ways = program.json({"recover", "--at", "2026-03-02T00:00:00Z"});
        QCOMPARE(ways[0]["minutes_to_clear"].toDouble(), 48 * 60 - 10);
        QCOMPARE(ways[3]["action"].toString(), "pause");
        QCOMPARE(ways[3]["cost"].toDouble(), 96 * 0.2);
        QCOMPARE(program.run({"recover", "--at", "2026-04-01"}).exit, 1);
        QCOMPARE(program.json({"room", "--job", "5"})["fits"], false);

        QCOMPARE(program.run({"report", "--out", program.path("r.pdf")}).exit, 0);
        for (const char* view : {"sizes", "replay", "recovery"})
            QCOMPARE(program.run({"chart", "--view", view, "--out", program.path("c.png")}).exit, 0);
    }

    void importsAndReportsTheSample() {
        const Program program;
        const QJsonDocument counts = program.json({"import", samplePath("events.jsonl")});
        for (const auto& [name, count] : std::map<QString, int>{
                 {"windows", 40}, {"states", 3}, {"operations", 0}, {"duplicates", 1}, {"skipped", 1}, {"rejected", 0}})
            QCOMPARE(counts[name], count);
        QCOMPARE(differenceFromExpectedSeries(program.run({"series", "--format", "csv"}).out), "");

        const QJsonValue capacity = program.json({"capacities"})[0];
        QCOMPARE(capacity["name"], "Finanzen München");
        QCOMPARE(capacity["sku"], "F4");
        QCOMPARE(capacity["simulated"], false);
        QCOMPARE(capacity["to"], "2026-03-17T08:20:30Z");

        const QJsonDocument summary = program.json({"summary"});
        VERIFY_NEAR(summary["mean_utilization_pct"].toDouble(), 95.427, 5e-4);
        VERIFY_NEAR(summary["peak_utilization_pct"].toDouble(), 171.354, 5e-4);
        QCOMPARE(summary["coverage_pct"].toDouble(), 100.0 * 40 / 41);
        QCOMPARE(summary["throttled_minutes"], 6.5);
        QCOMPARE(summary["pause_spikes"], 1);

        const QJsonArray tail =
            program.json({"series", "--keep-pause-spikes", "--from", "2026-03-17T09:19:30+01:00"}).array();
        QCOMPARE(tail.size(), 2);
        QCOMPARE(tail[1]["pause_spike"], true);
        VERIFY_NEAR(tail[1]["utilization_pct"].toDouble(), 142236.7, 0.05);
        QCOMPARE(program.json({"series", "--to", "2026-03-17T08:01:00Z"}).array().size(), 2);
        QVERIFY(program.json({"summary", "--from", "2027-01-01"})["mean_utilization_pct"].isNull());
    }

    void drillsIntoATimepoint() {
        const Program program;
        program.run({"import", samplePath("events.jsonl"), samplePath("operations.jsonl")});
        const QJsonDocument point = program.json({"timepoint", "--at", "2026-03-17T08:06:10Z"});
        QCOMPARE(point["stage"], "interactive_delay");
        QCOMPARE(point["workloads"][0],
                 QJsonObject({{"workload", "AS"}, {"type", "interactive"}, {"billable", true}, {"cu_s", 145.625}}));
        QCOMPARE(point["operations"][0]["item"], "Margin report");
        QCOMPARE(point["operations"][0]["timepoint_cu_s"], 115.625);
        const Outcome outside = program.run({"timepoint", "--at", "2026-01-01T00:00:00Z"});
        QCOMPARE(outside.exit, 1);
        VERIFY_HAS(outside.messages, "No timepoint");
    }

    void takingBackNamesTheImport() {
        const Program program;
        program.run({"import", program.write("events", steadyLines(0, 10, 50))});
        VERIFY_HAS(program.run({"take-back", "1", "--yes"}).messages, "Took back import 1.");
    }

    void exitCodes_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("exit");
        QTest::addColumn<QString>("message");
        const auto row = [](const QStringList& arguments, int exit, const char* message) {
            QTest::newRow(message) << arguments << exit << message;
        };
        row({"import", samplePath("bad/cut-off.jsonl")}, 3, "cut-off.jsonl:11:");
        row({"import", samplePath("bad/kusto-cut-short.json")}, 3, "Kusto cut the result short");
        row({"import", samplePath("bad/seconds-dropped.csv")}, 1, "lost their seconds");
        row({"import", samplePath("metrics-app-utilization.csv"), "--capacity", "A"}, 1, "--utc-offset");
        row({"import", "nowhere.csv"}, 1, "nowhere.csv");
        row({"import"}, 2, "PATH... is missing");
        row({"import", "x", "--utc-offset", "Berlin"}, 2, "such as +01:00");
        row({"series", "--format", "xml"}, 2, "table, csv, json");
        row({"series", "--from", "03/04/2026"}, 2, "ISO 8601");
        row({"series", "--frmo", "x"}, 2, "frmo");
        row({"series"}, 1, "has no data");
        row({"chart", "--out", "a.gif"}, 2, ".png, .svg or .pdf");
        row({"remove", "--capacity", "A"}, 2, "--yes");
        row({"sync"}, 2, "No sync is set up");
        row({"serise"}, 2, "neither a subcommand");
        if (!isWindows())
            row({}, 1, "no display");
    }
    void exitCodes() {
        QFETCH(QStringList, arguments);
        QFETCH(int, exit);
        QFETCH(QString, message);
        const Program program;
        const Outcome outcome = program.run(arguments);
        QCOMPARE(outcome.exit, exit);
        VERIFY_HAS(outcome.messages, message);
        QCOMPARE(program.json({"capacities"})[0]["windows"].toInt(), exit == 3 ? 10 : 0);
    }

    void helpListsSubcommandsAndTheirOptions() {
        const Program program;
        VERIFY_HAS(program.run({"--help"}).out, "  timepoint ");
        VERIFY_HAS(program.run({"chart", "--help"}).out, "--size <WxH>");
    }

    void aSimulatedRunSurvivesAsEvents() {
        const Program program;
        const QString scenario =
            program.write("s.json", R"({"name": "Run", "sku": "F2", "start": "2026-03-02T08:00:00Z", "duration": "6h",
            "jobs": [{"cuSeconds": 40000, "every": "1h"}], "traffic": [{"cuSeconds": 9, "perHour": 90, "spread": 0.5}],
            "actions": [{"at": "3h", "do": "resize", "sku": "F4"}, {"at": "4h", "do": "pause"}, {"at": "5h", "do": "resume"}]})");
        const QJsonDocument run = program.json({"simulate", scenario, "--events", program.path("out.jsonl")});
        QCOMPARE(program.json({"simulate", scenario}), run);
        QCOMPARE(program.json({"capacities"}).array().size(), 1);
        const Program other;
        const QJsonDocument counts = other.json({"import", program.path("out.jsonl")});
        QCOMPARE(counts["windows"], run["windows"]);
        QCOMPARE(counts["operations"], run["operations"]);
        for (const QStringList& query : {QStringList{"series", "--keep-pause-spikes"},
                                         {"capacities"},
                                         {"timepoint", "--at", "2026-03-02T10:00:00Z"}})
            QCOMPARE(other.json(query), program.json(query));
        QCOMPARE(program.json({"capacities"})[0]["sku"], "F4");
    }

    void theDemoHasThrottlingAResizeAndAPause() {
        const Program program;
        QCOMPARE(program.json({"demo"}).array().size(), 4);
        QCOMPARE(program.run({"summary"}).exit, 2); // which capacity?
        const QJsonDocument summary = program.json({"summary", "--capacity", "demo: analytics"});
        QVERIFY(summary["throttled_minutes"].toDouble() > 60);
        QCOMPARE(summary["pause_spikes"], 1);
        QCOMPARE(summary["coverage_pct"], 100);
        const QJsonDocument point =
            program.json({"timepoint", "--capacity", "demo: analytics", "--at", "2026-03-17T18:00:00Z"});
        QCOMPARE(point["base_cu"], 128);
        QCOMPARE(point["operations"][0]["item"], "Order history backfill");
        QCOMPARE(summariesAgainstWindows(program.storePath()), "");
    }

    void listsIncidentsAndConsumers() {
        const Program program;
        program.run({"import", samplePath("events.jsonl"), samplePath("operations.jsonl")});
        const QJsonValue incident = program.json({"incidents"})[0];
        QCOMPARE(incident["start"], "2026-03-17T08:06:00Z");
        QCOMPARE(incident["end"], "2026-03-17T08:12:30Z");
        QCOMPARE(incident["peak_overage_cu_s"], 757.5);
        const QJsonValue top =
            program.json({"top", "--by", "item", "--from", "2026-03-17T08:06:00Z", "--to", "2026-03-17T08:07:00Z"})[0];
        QCOMPARE(top["name"], "Margin report");
        QCOMPARE(top["cu_s"], 2 * 115.625);
        QCOMPARE(top["share_pct"].toDouble(), 100 * 115.625 / 205.625);
        QCOMPARE(program.run({"report", "--incident", "2026-03-17T08:07:00Z", "--out", program.path("r.pdf")}).exit, 0);
        QVERIFY(contentsOf(program.path("r.pdf")).endsWith("%%EOF\n"));
    }

    void namesStayTextInEveryOutput() {
        const Program program;
        const QString name = "=1+1, \"<b>&'); DROP TABLE capacity;--\x1b";
        program.run(
            {"import", program.write("in", eventLine("Summary", with(summaryData(0, 50), "capacityName", name)))});
        QCOMPARE(program.json({"capacities"})[0]["name"], name);
        VERIFY_HAS(program.run({"capacities", "--format", "csv"}).out, ",\"'=1+1, \"\"<b>");
        QVERIFY(!program.run({"capacities"}).out.contains('\x1b'));
        QCOMPARE(program.run({"chart", "--capacity", name, "--out", program.path("c.svg")}).exit, 0);
        QXmlStreamReader svg(contentsOf(program.path("c.svg")));
        QString text;
        while (!svg.atEnd())
            text += svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString() : QString();
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        VERIFY_HAS(text, "<b>&');");
    }

    void writesChartsWithoutADisplay() {
        const Program program;
        program.run({"import", samplePath("events.jsonl")});
        for (const char* name : {"c.png", "c.svg", "c.pdf"})
            QCOMPARE(
                program.run({"chart", "--out", program.path(name), "--size", "1000x500", "--zone", "Europe/Berlin"})
                    .exit,
                0);
        const QByteArray png = contentsOf(program.path("c.png"));
        QCOMPARE(qFromBigEndian<qint64>(png.mid(16, 8).data()), (qint64{1000} << 32) + 500);
        QVERIFY(contentsOf(program.path("c.pdf")).startsWith("%PDF"));
        program.write("folder.png/inside", "kept");
        VERIFY_HAS(program.run({"chart", "--out", program.path("folder.png")}).messages, "not a regular file");
        for (const char* words :
             {"Finanzen München", "Europe/Berlin", "09:10", "1 pause spike is hidden", "Background"})
            VERIFY_HAS(contentsOf(program.path("c.svg")), words);
    }

    void renamesRemovesAndTakesBack() {
        const Program program;
        program.run(
            {"import", program.write("a", steadyLines(0, 10, 50)), program.write("b", steadyLines(10, 30, 50))});
        program.run({"rename", "Mine"});
        program.run({"remove", "--capacity", "Mine", "--to", isoOf(nth(4)), "--yes"});
        QCOMPARE(program.json({"capacities"})[0]["windows"], 26);
        program.run({"take-back", QString::number(program.json({"imports"})[0]["id"].toInt()), "--yes"});
        QCOMPARE(program.json({"capacities"})[0]["windows"], 6);
        program.run({"remove", "--capacity", "Mine", "--yes"});
        QVERIFY(program.json({"capacities"}).array().isEmpty());
    }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
