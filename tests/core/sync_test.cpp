#include "core/live/event_table.h"
#include "core/live/sign_in.h"
#include "core/live/sync.h"
#include "core/storage/store_editor.h"
#include "tests/support/fixture.h"
#include "tests/support/mock_azure_cli.h"
#include "tests/support/mock_eventhouse.h"
#include "tests/support/program.h"

using namespace headroom;
using namespace headroom::test;

namespace {

using Fault = MockEventhouse::Fault;

/// Three busy stretches with empty weeks between them, a State event and an operation. Returns them as a file.
QByteArray fill(MockEventhouse& house) {
    QByteArray lines;
    const auto add = [&](int window, const QByteArray& line) {
        house.add(nth(window), line);
        lines += line;
    };
    for (const int first : {0, 3000, 90'000}) {
        for (int window = first; window < first + 60; ++window)
            add(window, summaryLine(window, 10 + window % 50));
    }
    add(3010, stateLine(3010, "Overloaded", "InteractiveDelay"));
    add(5, eventLine("Operation",
                     {{"capacityId", "cap-a"},
                      {"itemName", "Job"},
                      {"capacityUnitMs", 5},
                      {"windowStartTime", isoOf(nth(5))},
                      {"windowEndTime", isoOf(nth(15))}},
                     "1"));
    return lines;
}

ImportResult syncFrom(const MockEventhouse& house, Fixture& fixture) {
    return syncEventhouse(fixture.store, {.connection = house.connection(), .firstBackoff = 1ms});
}

QString failureOf(const ImportResult& result) {
    return result.has(FileResult::Outcome::Failed) ? result.files.back().message : QString();
}

} // namespace

class SyncTest : public QObject {
    Q_OBJECT

private slots:
    void init() { qputenv("HEADROOM_TOKEN", "secret-token"); }

    void endsWithExactlyTheSourcesData_data() {
        QTest::addColumn<std::deque<Fault>>("faults");
        QTest::addColumn<int>("mostRows");
        QTest::addColumn<QString>("failure");
        using Faults = std::deque<Fault>;
        const auto stubborn = [](Fault fault) {
            Faults faults(12, fault);
            faults.front() = Fault::None;
            return faults;
        };
        QTest::newRow("empty slices") << Faults{} << 1000 << "";
        QTest::newRow("cut short") << Faults{} << 7 << "";
        QTest::newRow("cut short at any length") << Faults{} << 1 << "cuts even the second";
        QTest::newRow("passing faults") << Faults{Fault::ErrorInside, Fault::Drop, Fault::None, Fault::Unavailable}
                                        << 1000 << "";
        QTest::newRow("lasting error inside a 200") << stubborn(Fault::ErrorInside) << 1000 << "A node restarted";
        QTest::newRow("lasting drops") << stubborn(Fault::Drop) << 1000 << "Try again later";
        QTest::newRow("an echoed token") << stubborn(Fault::Unavailable) << 1000 << "Refused [token]";
        QTest::newRow("expired token") << Faults{Fault::None, Fault::ExpireToken} << 1000 << "HEADROOM_TOKEN (401)";
        QTest::newRow("no result in a 200") << Faults{Fault::NoResult} << 1000 << "";
        QTest::newRow("a gateway that is down") << stubborn(Fault::Gateway) << 1000 << "Try again later";
        QTest::newRow("a capacity throttled for a while") << Faults{Fault::CapacityThrottled} << 1000 << "";
        QTest::newRow("a throttled capacity")
            << stubborn(Fault::CapacityThrottled) << 1000 << "hosts the eventhouse is throttled";
        QTest::newRow("a throttled capacity, inside a 200")
            << stubborn(Fault::CapacityThrottledInside) << 1000 << "hosts the eventhouse is throttled";
        QTest::newRow("another exceeded limit") << stubborn(Fault::TooManyQueries) << 1000 << "Try again later";
        QTest::newRow("forbidden") << Faults{Fault::Forbid} << 1000 << "Viewer role";
        QTest::newRow("redirect") << Faults{Fault::Redirect} << 1000 << "redirect";
    }
    void endsWithExactlyTheSourcesData() {
        QFETCH(std::deque<Fault>, faults);
        QFETCH(int, mostRows);
        QFETCH(QString, failure);
        MockEventhouse house;
        Fixture expected;
        expected.import(fill(house));
        house.state.faults = faults;
        house.state.mostRows = static_cast<std::size_t>(mostRows);
        Fixture fixture;
        ImportResult result = syncFrom(house, fixture);
        QCOMPARE(failureOf(result).isEmpty(), failure.isEmpty());
        VERIFY_HAS(failureOf(result), failure);
        QCOMPARE(house.state.redirected, 0);
        if (!failure.isEmpty()) {
            house.state.faults.clear();
            house.state.mostRows = 1000;
            qputenv("HEADROOM_TOKEN", house.state.token);
            result.files.push_back(syncFrom(house, fixture).total());
        }
        QCOMPARE(fixture.seriesCsv(), expected.seriesCsv());
        const FileResult total = result.total();
        QCOMPARE(std::tuple(total.counts.windows, total.counts.states, total.counts.operations, total.rejected),
                 std::tuple(180, 1, 1, 0));
        QCOMPARE(listImports(fixture.store).size(), 1);
    }

    void waitsAsLongAsItIsTold() {
        MockEventhouse house;
        fill(house);
        house.state.faults = {Fault::Throttle};
        Fixture fixture;
        QStringList said;
        const auto start = std::chrono::steady_clock::now();
        syncEventhouse(fixture.store,
                       {house.connection(), false, {}, [&](const QString& doing, double) { said << doing; }, 1ms});
        QVERIFY(std::chrono::steady_clock::now() - start >= 1s);
        VERIFY_HAS(said.join(' '), "Trying again in 1 s");
        QCOMPARE(fixture.rows().size(), 180);
    }

    void resumesAndCatchesLateEvents() {
        MockEventhouse house;
        fill(house);
        Fixture fixture;
        std::stop_source stop;
        const auto stopPartWay = [&](const QString&, double done) { done > 0 ? void(stop.request_stop()) : void(); };
        QVERIFY(syncEventhouse(fixture.store, {house.connection(), false, stop.get_token(), stopPartWay})
                    .has(FileResult::Outcome::Cancelled));
        QCOMPARE(fixture.rows().size(), 60);
        WriteCounts counts = syncFrom(house, fixture).total().counts;
        QCOMPARE(std::pair(counts.windows, counts.duplicates), std::pair(std::int64_t{120}, std::int64_t{0}));

        house.add(nth(500), summaryLine(500, 20), currentInstant());
        counts = syncFrom(house, fixture).total().counts;
        QCOMPARE(std::pair(counts.windows, counts.duplicates), std::pair(std::int64_t{1}, std::int64_t{0}));

        // What was taken back is pulled again.
        editStore(fixture.store, [&](StoreEditor& editor) { editor.takeBack(listImports(fixture.store).at(0).id); });
        QCOMPARE(syncFrom(house, fixture).total().counts.windows, 181);
        editStore(fixture.store, [&](StoreEditor& editor) { editor.removeCapacity(fixture.history().capacity().key); });
        QCOMPARE(syncFrom(house, fixture).total().counts.windows, 181);
    }

    void takingBackPullsOnlyThatCapacityAndTimeAgain() {
        MockEventhouse house;
        fill(house);
        house.add(nth(3000), summaryLine(3000, 5).replace("cap-a", "cap-b"));
        Fixture fixture;
        fixture.import(steadyLines(3000, 3005, 10));
        syncFrom(house, fixture);
        editStore(fixture.store, [&](StoreEditor& editor) { editor.takeBack(ImportId{1}); });
        // Within an hour of the file, the eventhouse has 60 windows and a State event of its capacity.
        QCOMPARE(syncFrom(house, fixture).total().rows, 61);
        QCOMPARE(syncFrom(house, fixture).total().rows, 0);
    }

    void aCapacityRemovedOnTheCommandLineIsPulledAgain() {
        MockEventhouse house;
        fill(house);
        const Program program;
        const QStringList sync{"sync",    "--cluster", house.connection().cluster, "--database", "Fabric",
                               "--table", "Events"};
        QCOMPARE(program.json(sync)["windows"], 180);
        QCOMPARE(program.run({"remove", "--capacity", "cap-a", "--to", isoOf(nth(100)), "--yes"}).exit, 0);
        QCOMPARE(program.json(sync)["windows"], 0);
        QCOMPARE(program.run({"remove", "--capacity", "cap-a", "--yes"}).exit, 0);
        QCOMPARE(program.json(sync)["windows"], 180);
    }

    void aKilledSyncLeavesNoFilesAfterTheNext() {
        MockEventhouse house;
        fill(house);
        house.state.faults = std::deque<Fault>(3, Fault::Throttle);
        Program program;
        const Scratch temporary;
        const auto leftovers = [&] {
            return QDir(temporary.path("")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
        };
        program.useTemporaryFolder(temporary.path(""));
        const QStringList sync{"sync",    "--cluster", house.connection().cluster, "--database", "Fabric",
                               "--table", "Events"};
        const auto killed = program.start(sync);
        QTRY_COMPARE(leftovers().size(), 2); // A folder and its lock.
        killed->kill();
        killed->waitForFinished();
        QCOMPARE(program.run(sync).exit, 0);
        QCOMPARE(leftovers(), QStringList());
    }

    void readsTheAcceleratorsTableForAPeriod() {
        MockEventhouse house;
        const QJsonValue result = QJsonDocument::fromJson(sample("kusto-v2.json"))[2];
        house.state.columns.clear();
        for (const auto& column : result["Columns"].toArray())
            house.state.columns << column.toObject().value("ColumnName").toString();
        for (const auto& row : result["Rows"].toArray())
            house.state.events.push_back(
                {parseTime(row.toArray().at(house.state.columns.indexOf("windowStartTime")).toString()).value(),
                 QJsonDocument(row.toArray()).toJson()});
        const Program program;
        const QStringList command{"sync",    "--cluster", house.connection().cluster, "--database", "Fabric",
                                  "--table", "Events"};
        QCOMPARE(program.json(command +
                              QStringList{"--from", "2026-03-17T08:01:00Z", "--to", "2026-03-17T08:03:00Z"})["windows"],
                 4);
        QCOMPARE(program.json(command)["windows"], 36);
        QCOMPARE(differenceFromExpectedSeries(program.run({"series", "--format", "csv"}).out), "");
        QVERIFY(!contentsOf(program.storePath()).contains("secret-token"));
        VERIFY_HAS(program.run(command + QStringList{"--test"}).out, "Events has events from Tue 17 Mar 2026 08:00:00");

        const Outcome unknown = program.run(command.first(5));
        QCOMPARE(unknown.exit, 1);
        VERIFY_HAS(unknown.messages, "no table \"CapacitySummary\"");
        VERIFY_HAS(program.run(command + QStringList{"--database", "Other"}).messages, "no database \"Other\"");
    }

    void keepsNamesAndValuesOutOfTheKql() {
        const KustoQuery query =
            EventTable("a'] | evil \\", {"type", "data", "time"}, {"x\") | evil"}).eventsIn({nth(0), nth(1)});
        VERIFY_HAS(query.text, "['a\\'] | evil \\\\']");
        QCOMPARE(query.text.count("evil"), 1);
        QCOMPARE(query.parameters["wantedCapacities"], "dynamic([\"x\\\") | evil\"])");
        QCOMPARE(query.parameters["sliceEnd"], "datetime(2026-03-02T00:00:30Z)");
        QVERIFY_THROWS_EXCEPTION(Error, EventTable::probe("a\n.drop table b"));
        QVERIFY_THROWS_EXCEPTION(Error, EventTable("t", {"name", "price"}, {}));
    }

    // None of these opens a connection.
    void guardsTheToken() {
        for (const char* address : {"http://example.invalid", "http://127.0.0.1.example.invalid",
                                    "https://me@example.invalid", "ftp://localhost", ""})
            QVERIFY_THROWS_EXCEPTION(Error, Connection({address, "db"}).origin());
        QCOMPARE(Connection({" a.z1.kusto.fabric.microsoft.com/db?x ", "db"}).origin(),
                 QUrl("https://a.z1.kusto.fabric.microsoft.com"));
        qputenv("HEADROOM_TOKEN", "a\r\nHost: b");
        QVERIFY_THROWS_EXCEPTION(Error, SignIn::forEventhouse(QUrl("https://example.invalid")));
        qunsetenv("HEADROOM_TOKEN");
        for (const char* address :
             {"https://a.kusto.windows.net.example.invalid", "https://akusto.windows.net",
              "https://a.blob.core.windows.net", "http://127.0.0.1", "https://a.kusto.windows.net:8443"})
            QVERIFY_THROWS_EXCEPTION(Error, SignIn::forEventhouse(QUrl(address)));
    }

    void asksTheAzureCliAgainForARefusedToken() {
        const MockAzureCli az;
        az.signIn("token-1");
        qunsetenv("HEADROOM_TOKEN");
        SignIn signIn = SignIn::forEventhouse(QUrl("https://a.z1.kusto.fabric.microsoft.com"));
        QCOMPARE(signIn.token({}), "token-1");
        QCOMPARE(signIn.token({}), "token-1");
        QVERIFY(signIn.renew());
        QCOMPARE(signIn.token({}), "next-token");
        VERIFY_HAS(az.log(), "account get-access-token --resource https://a.z1.kusto.fabric.microsoft.com ");
    }

    void signsInToATenantWithoutASubscription() {
        const MockAzureCli az;
        az.signIn("token");
        az.knowOnlyTenant("contoso.com");
        qunsetenv("HEADROOM_TOKEN");
        const auto outcomeFor = [](const QString& tenant) {
            try {
                return QString(
                    SignIn::forEventhouse(QUrl("https://a.z1.kusto.fabric.microsoft.com"), tenant).token({}));
            } catch (const Error& error) {
                return messageOf(error);
            }
        };
        QCOMPARE(outcomeFor("contoso.com"), "token");
        VERIFY_HAS(outcomeFor("other.com"), "az login --allow-no-subscriptions --tenant other.com");
        VERIFY_HAS(outcomeFor({}), "az login --allow-no-subscriptions --tenant TENANT_ID");
        QVERIFY_THROWS_EXCEPTION(
            Error, Connection({.cluster = "https://example.invalid", .database = "db", .tenant = "--debug"}).check());
    }
};

QTEST_GUILESS_MAIN(SyncTest)
#include "sync_test.moc"
