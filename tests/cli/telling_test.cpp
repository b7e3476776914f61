#include "tests/support/program.h"
#include "tests/support/released_store.h"

#include <QJsonArray>

using namespace headroom;
using namespace headroom::test;

namespace {

/// The backfill at 09:00 on 6 March books more than the F2 has in a day, and the run ends at noon.
constexpr const char* kOverloadScenario = R"({
  "name": "Team", "sku": "F2", "start": "2026-03-02T00:00:00Z", "duration": "4d12h",
  "jobs": [{"item": "Nightly", "workspace": "Platform", "user": "etl@example.com", "cuSeconds": 40000, "at": "1h", "every": "1d"},
           {"item": "Backfill", "workspace": "Platform", "user": "dev@example.com", "cuSeconds": 150000, "at": "4d9h"}],
  "traffic": [{"item": "Report", "workspace": "Sales", "user": "ann@example.com", "cuSeconds": 2, "perHour": 20}]
})";
/// An F2 takes 50 minutes to pay this off.
constexpr const char* kBurstScenario = R"({
  "name": "Burst", "sku": "F2", "start": "%1", "duration": "20m",
  "jobs": [{"item": "Query", "type": "interactive", "cuSeconds": 6000, "smoothing": "5m", "at": "5m"}]
})";
const QStringList kMorning{"--from", "2026-03-06T08:00:00Z", "--to", "2026-03-06T11:00:00Z"};

} // namespace

class TellingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Program> sender_;

    QString shared(const QStringList& options) const {
        const QString path = sender_->path("morning.headroom");
        const Outcome outcome = sender_->run(QStringList{"share", "--out", path} + options);
        return outcome.exit == 0 ? path : outcome.messages;
    }

private slots:
    void init() {
        sender_ = std::make_unique<Program>();
        QCOMPARE(sender_->run({"simulate", sender_->write("scenario.json", kOverloadScenario)}).exit, 0);
    }

    void notesOutlastTakeBackAndAreFound() {
        const Program program;
        const QString events = program.write("events", steadyLines(0, 200, 20));
        const QString text = "Robert'); DROP TABLE note; -- <b>Übung</b>";
        program.run({"import", events});
        program.json({"note", text, "--at", "2026-03-02T00:10:00Z", "--to", "2026-03-02T00:20:00Z"});
        QCOMPARE(program.run({"take-back", "1", "--yes"}).exit, 0);
        program.run({"import", events});
        const QJsonObject expected{{"id", 1},
                                   {"capacity", "cap-a"},
                                   {"at", "2026-03-02T00:10:00Z"},
                                   {"to", "2026-03-02T00:20:00Z"},
                                   {"text", text}};
        QCOMPARE(program.json({"notes"}).array(), QJsonArray{expected});
        QCOMPARE(program.json({"search", "ubung"})[0]["what"], "note");
        program.run({"chart", "--out", program.path("chart.svg"), "--title", "Ticket <42>"});
        VERIFY_HAS(contentsOf(program.path("chart.svg")), "DROP TABLE note; -- &lt;b&gt;");
        VERIFY_HAS(contentsOf(program.path("chart.svg")), "Ticket &lt;42&gt;");
        QCOMPARE(program.run({"note", " ", "--at", "2026-03-02"}).exit, 2);
        QCOMPARE(program.run({"note", "x", "--at", "2026-03-02", "--to", "2026-03-01"}).exit, 2);
        QCOMPARE(program.json({"notes", "--remove", "1"}).array().size(), 0);
    }

    void aColleagueGetsOnlyTheRangeAndNoUsers() {
        sender_->json({"note", "Inside", "--at", "2026-03-06T09:00:00Z"});
        sender_->json({"note", "Outside", "--at", "2026-03-05T09:00:00Z"});
        const Program colleague;
        QCOMPARE(colleague.json({"import", shared(kMorning)})["windows"], 360);
        QCOMPARE(colleague.json({"series"}), sender_->json(QStringList{"series"} + kMorning));
        QCOMPARE(sqlResult(colleague.storePath(), "SELECT group_concat(text) FROM notes"), "Inside");
        QVERIFY(!contentsOf(colleague.storePath()).contains("example.com"));
        const QString loading = "SELECT count(*) FROM operations WHERE smoothing_end > '2026-03-06T08:00:00Z' AND "
                                "smoothing_start < '2026-03-06T11:00:00Z'";
        QCOMPARE(sqlResult(colleague.storePath(), "SELECT count(*) FROM operations"),
                 sqlResult(sender_->storePath(), loading));

        const Program owner;
        owner.json({"import", shared(kMorning + QStringList{"--workspace", "sales", "--with-users"})});
        QCOMPARE(sqlResult(owner.storePath(), "SELECT group_concat(DISTINCT workspace || user) FROM operations"),
                 "Salesann@example.com");
        QVERIFY(!contentsOf(owner.storePath()).contains("Backfill"));
    }

    void aFileThatComesBackAddsNothing() {
        sender_->json({"note", "Once", "--at", "2026-03-06T09:00:00Z"});
        const QJsonDocument users = sender_->json({"top", "--by", "user"});
        const QJsonDocument counts = sender_->json({"import", shared(kMorning)});
        QCOMPARE(counts["windows"].toInt() + counts["operations"].toInt() + counts["states"].toInt(), 0);
        QCOMPARE(sender_->json({"top", "--by", "user"})[0]["name"], users[0]["name"]);
        QCOMPARE(sqlResult(sender_->storePath(), "SELECT count(*) FROM operations WHERE user = ''"), "0");
        QCOMPARE(sender_->json({"notes"}).array().size(), 1);
    }

    void appRowsWithoutIdsComeBackOnce() {
        const Program program;
        const QByteArray row = "Sales,Report,Query,2026-03-02 00:00:05,2026-03-02 00:00:07,Success,%1,2,30,2026-03-02 "
                               "00:00:00,2026-03-02 00:05:00\n";
        const QByteArray rows = "Workspace name,Item name,Operation,Start,End,Status,User,Duration (s),Total CU "
                                "(s),Smoothing start,Smoothing end\n" +
                                QByteArray(row).replace("%1", "ann@example.com") +
                                QByteArray(row).replace("%1", "bob@example.com");
        QCOMPARE(program.json({"import", "--capacity", "c", "--utc-offset", "+00:00",
                               program.write("app.csv", rows)})["operations"],
                 2);
        const QString path = program.path("app.headroom");
        QCOMPARE(program.run({"share", "--out", path}).exit, 0);
        program.json({"import", path});
        QCOMPARE(sqlResult(program.storePath(), "SELECT count(*) || '/' || count(DISTINCT user) FROM operations"),
                 "2/2");
    }

    void onDemandOperationsGoAlong() {
        const Program program;
        const QJsonObject onDemand{{"capacityId", "cap-a"},          {"itemName", "Spark job"},
                                   {"capacityUnitMs", 5000},         {"windowStartTime", isoOf(nth(2))},
                                   {"windowEndTime", isoOf(nth(3))}, {"billingMode", "OnDemand"},
                                   {"billingCategory", "Spark"}};
        program.run({"import", program.write("events", steadyLines(0, 10, 20) + eventLine("Operation", onDemand))});
        program.run({"share", "--out", program.path("spark.headroom")});
        const Program colleague;
        colleague.json({"import", program.path("spark.headroom")});
        QCOMPARE(sqlResult(colleague.storePath(), "SELECT category || total_cu_s FROM on_demand_operations"),
                 "Spark5.0");
    }

    void anIncidentGoesWithItsCause() {
        const Program colleague;
        colleague.json({"import", shared({"--incident", "2026-03-06T10:00:00Z"})});
        VERIFY_HAS(colleague.json({"notes"})[0]["text"].toString(), "Backfill");
        QVERIFY(!contentsOf(colleague.storePath()).contains("example.com"));
        VERIFY_HAS(shared({"--from", "2030-01-01"}), "nothing to hand over");
    }

    void dailyTotalsGoAlongWithTheirNames() {
        const Program program;
        program.run(
            {"import", "--utc-offset", "+02:00",
             program.write("totals.csv", "Capacity Id,Date,Item Id,Operation name,CU "
                                         "(s)\nc,2026-03-02,a,Run,10\nc,2026-03-03,a,Run,20\nc,2026-03-04,b,Run,40\n"),
             program.write("names.csv", "Item Id,Item name,Item kind,Workspace Id,Workspace "
                                        "name\na,Load,Notebook,w,Data\nb,Secret,Notebook,w,Data\n")});
        const QString path = program.path("days.headroom");
        QCOMPARE(program.run({"share", "--out", path, "--to", "2026-03-04"}).exit, 0);
        const Program colleague;
        QCOMPARE(colleague.json({"import", path})["daily_rows"], 2);
        QCOMPARE(sqlResult(colleague.storePath(), "SELECT group_concat(date || item || total_cu_s) FROM daily_totals"),
                 "2026-03-02Load10.0,2026-03-03Load20.0");
        QVERIFY(!contentsOf(colleague.storePath()).contains("Secret"));
        QCOMPARE(program.json({"import", path})["daily_rows"], 0);
    }

    void theStatusTellsAnOutageWhole() {
        const QString status = sender_->run({"status"}).out;
        for (const char* part : {"ongoing since Fri 6 Mar 09:00", "Backfill", "Expected end", "Scale to F4", "Pause",
                                 "$", "Times are in UTC"})
            VERIFY_HAS(status, part);
        QVERIFY(!status.contains("example.com"));
        VERIFY_HAS(sender_->run({"status", "--with-users"}).out, "dev@example.com");
    }

    void oldDataIsNotToldAsNow() {
        const Program program;
        program.run({"import", program.write("healthy", steadyLines(0, 200, 20))});
        VERIFY_HAS(program.run({"status"}).out, "stale");
        program.run({"import", program.write("throttled", steadyLines(200, 220, 120, 130))});
        QVERIFY(!program.run({"status"}).out.contains("xpected end"));

        const Program lately;
        const int hoursAgo = (timepointOf(currentInstant() - 3h) - nth(0)).count();
        lately.run({"simulate",
                    lately.write("burst.json", QByteArray(kBurstScenario).replace("%1", isoOf(nth(hoursAgo)).toUtf8())),
                    "--events", lately.path("events")});
        const QByteArray asRecorded = contentsOf(lately.path("events")).replace("headroomSimulated", "other");
        program.run({"import", program.write("burst", asRecorded)});
        const QByteArray status = program.run({"status", "--capacity", "Burst"}).out;
        VERIFY_HAS(status, "was throttled when its data ended");
        VERIFY_HAS(status, "It was due to end by");
        QVERIFY(!status.contains("Ways out"));
    }

    void incidentsAndTheReportSpanCapacities() {
        const Program program;
        const QByteArray lines = steadyLines(0, 50, 20) + steadyLines(50, 60, 120, 130) + steadyLines(60, 100, 20);
        program.run({"import", program.write("two", lines + QByteArray(lines).replace("cap-a", "cap-b"))});
        const QJsonArray incidents = program.json({"incidents", "--all"}).array();
        QCOMPARE(incidents.size(), 2);
        QCOMPARE(incidents[1]["capacity"], "cap-b");
        QCOMPARE(program.run({"report", "--all", "--out", program.path("all.pdf")}).exit, 0);
        QVERIFY(contentsOf(program.path("all.pdf")).startsWith("%PDF"));
    }
};

QTEST_GUILESS_MAIN(TellingTest)
#include "telling_test.moc"
