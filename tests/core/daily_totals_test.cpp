#include "core/history/consumers.h"
#include "core/history/daily_stack.h"
#include "core/results/consumer_results.h"
#include "core/results/consumer_titles.h"
#include "core/storage/store_editor.h"
#include "tests/support/totals_fixture.h"

#include <random>
#include <ranges>

using namespace headroom;
using namespace headroom::test;

namespace {

const QByteArray kFuamByItem = "CapacityId,WorkspaceId,Date,ItemId,ItemKind,OperationName,DurationInSec,TotalCUs\n";
const QByteArray kFuamByKind = "CapacityId,WorkspaceId,Date,ItemKind,DurationInSec,TotalCUs\n";
const QByteArray kFortnightTotals = "Workspace,Item kind,Item name,CU (s)\n";

ImportOptions exportedOn(int dayOfMarch) {
    ImportOptions options = atOffset();
    options.capacity = "cap-a";
    options.exportDate = std::chrono::year(2026) / 3 / dayOfMarch;
    return options;
}

QByteArray fuamRow(int dayOfMarch, const QString& item, double cuS) {
    return QString("CAP-A,W1,2026-03-%1 00:00:00,%2,Notebook,Run,10,%3\n")
        .arg(dayOfMarch, 2, 10, QChar('0'))
        .arg(item)
        .arg(cuS)
        .toUtf8();
}

/// A background operation of the item "a".
QByteArray operationAt(int window, double cuS) {
    const QJsonObject data{{"capacityId", "cap-a"},
                           {"itemId", "a"},
                           {"itemName", "Load"},
                           {"workspaceId", "w1"},
                           {"operationName", "Run"},
                           {"utilizationType", "Background"},
                           {"capacityUnitMs", cuS * 1000},
                           {"windowStartTime", isoOf(nth(window))},
                           {"windowEndTime", isoOf(nth(window + 2880))}};
    return eventLine("Operation", data, QString("operation %1").arg(window));
}

TimeRange daysOfMarch(int first, int last) {
    return {nth((first - 2) * 2880), nth((last - 1) * 2880)};
}

/// CU-s by the day of March and the item's number.
using Export = std::map<std::pair<int, int>, int>;

Export randomExport(std::mt19937& random) {
    Export totals;
    for (int row = 0; row < 400; ++row)
        totals[{2 + random() % 3, random() % 200}] = static_cast<int>(1 + random() % 4);
    return totals;
}

double sumOfLargestCuS(const std::map<int, Export>& exports) {
    Export largest;
    for (const auto& [number, totals] : exports) {
        for (const auto& [key, cuS] : totals)
            largest[key] = std::max(largest[key], cuS);
    }
    return std::ranges::fold_left(largest | std::views::values, 0.0, std::plus());
}

/// An F2 on the 2nd and 3rd, whose only work is a job of 2,880 CU-s at noon on the 2nd.
QByteArray timepointsOfOneJob() {
    QByteArray lines;
    for (int window = 0; window < 2 * 2880; ++window) {
        const bool isLoaded = window >= 1440 && window < 1440 + 2880;
        const double bookedCuS = isLoaded ? 1440 + 2879 - window : 0;
        lines += summaryLine(window, isLoaded ? 100.0 / 60 : 0, 100 * bookedCuS / (60 * 2880));
    }
    return lines;
}

} // namespace

class DailyTotalsTest : public QObject {
    Q_OBJECT

private slots:
    void everyTableOfTotalsIsRead_data() {
        QTest::addColumn<QByteArray>("contents");
        const auto add = [](const char* name, const QByteArray& contents) { QTest::newRow(name) << contents; };
        add("FUAM", kFuamByItem + "cap-a,w1,2026-03-17 00:00:00,a,,Run,1,1234.5");
        add("FUAM, its date moved by Spark's zone",
            "CapacityId,Date,ItemId,TotalCUs,DateKey\ncap-a,2026-03-16T22:00:00.000Z,a,1234.5,20260317");
        add("the model", "Table[Capacity Id],Table[Date],Table[Item Id],[CU (s)]\ncap-a,2026-03-17T00:00:00,A,1234.5");
        add("German Excel",
            "Capacity Id;Date;Item Id;Summe von CU (s)\r\ncap-a;17.03.2026;a;1.234,5\r\nGesamt;;;1.234,5");
        add("a reply", R"({"results":[{"tables":[{"rows":[{"[Capacity Id]":"cap-a","[Date]":"2026-03-17T00:00:00",
            "[Item Id]":"a","[Operation name]":null,"[CU (s)]":1234.5}]}]}]})");
        add("by the hour",
            "Capacity Id,Date,Datetime,Item Id,Operation name,CU (s)\n"
            "cap-a,2026-03-17,2026-03-17 08:00,a,Run,617.25\ncap-a,2026-03-17,2026-03-17 09:00,a,Run,617.25");
        add("the column of operations deleted",
            "Capacity Id,Date,Item Id,CU (s)\ncap-a,2026-03-17,a,1000\ncap-a,2026-03-17,a,234.5");
        add("with non-billable work", "Capacity Id,Date,Item Id,User,Billing type,CU (s)\n"
                                      "cap-a,2026-03-17,a,u,Billable,1234.5\ncap-a,2026-03-17,a,u,Non-billable,99");
        add("joined to a partial export",
            kModelTotals + "cap-a,2026-03-17,a,Run,600\n" + kModelTotals + "cap-a,2026-03-17,a,Run,1234.5");
    }
    void everyTableOfTotalsIsRead() {
        QFETCH(QByteArray, contents);
        TotalsFixture fixture;
        const FileResult result = fixture.import(contents, atOffset(2h));
        QVERIFY2(result.outcome == FileResult::Outcome::Imported && result.rejected == 0,
                 qPrintable(result.messages("").join(' ')));
        QCOMPARE(fixture.top(), "a=1234.5");
        QCOMPARE(isoOf(fixture.history().capacity().totalsSpan.start), isoOf(nth(15 * 2880 - 240)));
        QCOMPARE(fixture.sql("SELECT min(date) || ' ' || sum(total_cu_s) FROM daily_totals WHERE billable"),
                 "2026-03-17 1234.5");
    }

    void theChargebackTableRanksEveryDimension() {
        TotalsFixture fixture;
        QCOMPARE(fixture.import(sample("cases/chargeback-app.csv"), atOffset()).counts.dailyRows, 1);
        QCOMPARE(fixture.top(Dimension::Item), "i1=9000");
        QCOMPARE(fixture.top(Dimension::Workspace), "w1=9000");
        QCOMPARE(fixture.top(Dimension::User), "a@example.com=9000");
        QCOMPARE(fixture.top(Dimension::Operation), "Notebook Run=9000");
        QCOMPARE(fixture.top(Dimension::Workload), workloadName("SparkCore") + "=9000");
    }

    void whatAFileDoesNotSayIsAskedOrRejected() {
        TotalsFixture fixture;
        const FileResult undated = fixture.import(sample("cases/app-items-14-days.csv"));
        for (const char* option : {"--as-of", "--capacity", "--utc-offset"})
            VERIFY_HAS(undated.message, option);
        VERIFY_HAS(fixture.import(kModelTotals + "cap-a,03/04/2026,a,Run,1", atOffset()).message, "--date-order");
        VERIFY_HAS(fixture.import(kModelTotals + "cap-a,2026-03-16 22:00:00,a,Run,1", atOffset()).message,
                   "not the start of a day");
        VERIFY_HAS(fixture.import(kModelTotals + "cap-a,2026-03-16,a,Run,-1", atOffset()).message, "is negative");
        VERIFY_HAS(
            fixture.import("CapacityId,Date,ItemId,DurationInSec,CU\ncap-a,2026-03-16,a,1,1", atOffset()).message,
            "TotalCUs is missing");
        QVERIFY(fixture.store.capacities().empty());
    }

    void nothingCountsTwiceAcrossTables() {
        TotalsFixture fixture;
        fixture.import(kFuamByKind + "cap-a,w1,2026-03-02,Notebook,1,300\ncap-a,w1,2026-03-03,Notebook,1,50",
                       atOffset());
        fixture.import(kFuamByItem + fuamRow(2, "a", 200) + fuamRow(2, "b", 100));
        QCOMPARE(fixture.import(kFuamByItem + fuamRow(2, "a", 200.001)).counts.duplicates, 1);
        fixture.import(kModelTotals + "cap-a,2026-03-02,a,Run,200.002\ncap-a,2026-03-02,b,Run,100");
        fixture.import("Capacity Id,Date,Item Id,User,Operation name,CU (s)\ncap-a,2026-03-02,a,ann,Run,120\n");
        QCOMPARE(fixture.top(Dimension::Workspace), "w1=350.001");
        QCOMPARE(fixture.top(Dimension::Item, daysOfMarch(2, 2)), "Notebook [a]=200.001 Notebook [b]=100");
        QCOMPARE(fixture.top(Dimension::User, daysOfMarch(2, 2)), "ann=120 rest=180.001");
        QCOMPARE(fixture.top(Dimension::Item), "Notebook [a]=200.001 Notebook [b]=100 rest=50");
        QCOMPARE(fixture.sql("SELECT round(sum(total_cu_s)) FROM daily_totals"), "350.0");
    }

    void twoFilesGiveOneTotalInEitherOrder_data() {
        QTest::addColumn<QByteArrayList>("files");
        const auto add = [](const char* name, const QByteArray& header, const char* one, const char* other) {
            QTest::newRow(name) << QByteArrayList{header + one, header + other};
            QTest::addRow("%s, in one file", name) << QByteArrayList{header + one + '\n' + other};
        };
        add("a renamed workspace", "CapacityId,WorkspaceId,WorkspaceName,Date,ItemKind,TotalCUs\n",
            "cap-a,w1,Old,2026-03-02,Notebook,400", "cap-a,w1,New,2026-03-02,Notebook,1000");
        add("a renamed item", "Capacity Id,Date,Item Id,Item name,Operation name,CU (s)\n",
            "cap-a,2026-03-02,a,Old,Run,1000", "cap-a,2026-03-02,a,New,Run,1000");
        add("a user in another case", "Capacity Id,Date,Item Id,User,Operation name,CU (s)\n",
            "cap-a,2026-03-02,a,Ann,Run,1000", "cap-a,2026-03-02,a,ann,Run,1000");
        add("other hours", "Capacity Id,Date,Datetime,Item Id,Operation name,CU (s)\n",
            "cap-a,2026-03-02,2026-03-02 08:00,a,Run,600", "cap-a,2026-03-02,2026-03-02 15:00,a,Run,400");
        QTest::newRow("one table cannot tell non-billable work")
            << QByteArrayList{kModelTotals + "cap-a,2026-03-02,a,Run,1000\ncap-a,2026-03-02,b,Run,5000",
                              "Capacity Id,Date,Item Id,Operation name,Billing type,CU (s)\n"
                              "cap-a,2026-03-02,a,Run,Billable,1000\ncap-a,2026-03-02,b,Run,Non-billable,5000"};
        QTest::newRow("two tables in one reply") << QByteArrayList{R"({"results":[{"tables":[
            {"rows":[{"CapacityId":"cap-a","WorkspaceId":"w1","DateKey":20260302,"ItemId":"a","ItemKind":"Notebook","TotalCUs":1000}]},
            {"rows":[{"CapacityId":"cap-a","WorkspaceId":"w1","DateKey":20260302,"ItemKind":"Notebook","TotalCUs":1000}]}]}]})"};
    }
    void twoFilesGiveOneTotalInEitherOrder() {
        QFETCH(QByteArrayList, files);
        for (int order = 0; order < 2; ++order) {
            TotalsFixture fixture;
            for (const QByteArray& file : files)
                QCOMPARE(fixture.import(file, atOffset()).outcome, FileResult::Outcome::Imported);
            QCOMPARE(rankWithTotals(fixture.history(), daysOfMarch(2, 2), Dimension::Workspace).totalCuMs, 1e6);
            std::ranges::reverse(files);
        }
    }

    void workspacesComeFromATableThatHasThem() {
        TotalsFixture fixture;
        fixture.import(kFuamByKind + "cap-a,w1,2026-03-02,Notebook,1,300", atOffset());
        fixture.import(kModelTotals + "cap-a,2026-03-02,a,Run,300");
        QCOMPARE(fixture.top(Dimension::Workspace), "w1=300");
    }

    void timepointsShowWhatAPartialDayLacksButNotItsTailAgain() {
        TotalsFixture fixture;
        fixture.import(timepointsOfOneJob());
        fixture.import(kFuamByItem + fuamRow(2, "a", 80), atOffset());
        QCOMPARE(fixture.top(Dimension::Operation), "Run=80 rest=2800");
        fixture.import(kFuamByItem + fuamRow(2, "a", 2880));
        QCOMPARE(fixture.top(Dimension::Operation), "Run=2880");
    }

    /// Each export has a random part of the items and days, as far as they had come by then.
    void exportsInAnyOrderGiveTheLargestOfEachAndCanBeTakenBack() {
        for (unsigned seed = 1; seed <= 8; ++seed) {
            std::mt19937 random(seed);
            TotalsFixture fixture;
            std::map<int, Export> exports;
            const auto verify = [&] {
                QCOMPARE(fixture.sql("SELECT total(total_cu_s) FROM daily_totals").toDouble(),
                         sumOfLargestCuS(exports));
                if (!exports.empty())
                    QCOMPARE(rankWithTotals(fixture.history(), daysOfMarch(2, 4), Dimension::Item).totalCuMs,
                             sumOfLargestCuS(exports) * 1000);
            };
            for (int number = 1; number <= 6; ++number) {
                const Export totals = number % 3 == 0 ? exports.at(number - 2) : randomExport(random);
                QByteArray file = kFuamByItem;
                for (const auto& [key, cuS] : totals)
                    file += fuamRow(key.first, QString("item%1").arg(key.second), cuS);
                fixture.import(file, atOffset());
                exports[number] = totals;
                verify();
            }
            while (!exports.empty()) {
                const auto chosen = std::next(exports.begin(), static_cast<int>(random() % exports.size()));
                fixture.takeBack(chosen->first);
                exports.erase(chosen);
                verify();
            }
            QVERIFY(fixture.store.capacities().empty());
            QCOMPARE(fixture.sql("SELECT (SELECT count(*) FROM name) + (SELECT count(*) FROM total_version)"), "0");
        }
    }

    void operationsRankADayOnlyIfTheyAccountForIt_data() {
        QTest::addColumn<double>("operationCuS");
        QTest::addColumn<QString>("ranking");
        // It starts at noon on the 2nd, so all its smoothed cost falls in the three days.
        QTest::newRow("94%") << 940.0 << "Load=1040 Notebook [b]=60";
        QTest::newRow("96%") << 960.0 << "Load=1060";
    }
    void operationsRankADayOnlyIfTheyAccountForIt() {
        QFETCH(double, operationCuS);
        QFETCH(QString, ranking);
        TotalsFixture fixture;
        fixture.import(operationAt(1440, operationCuS) + operationAt(2880 + 600, 100));
        fixture.import(kFuamByItem + fuamRow(2, "a", 940) + fuamRow(2, "b", 60), atOffset());
        QCOMPARE(fixture.top(Dimension::Item, daysOfMarch(2, 4)), ranking);
    }

    void anItemThatTheTotalsLackCountsByItsOperations() {
        TotalsFixture fixture;
        fixture.import(operationAt(1440, 300));
        fixture.import(kFuamByItem + fuamRow(2, "b", 1000), atOffset());
        QCOMPARE(fixture.top(Dimension::Item), "Notebook [b]=1000 Load=300");
        QCOMPARE(fixture.top(Dimension::Workspace), "w1=1300");
    }

    void anOperationBelongsToTheAppsDay() {
        TotalsFixture fixture;
        fixture.import(operationAt(2880 - 60, 1000)); // 23:30 UTC on the 2nd is 05:15 on the 3rd in Nepal.
        fixture.import(kFuamByItem + fuamRow(2, "b", 500) + fuamRow(3, "a", 1000), atOffset(5h + 45min));
        QCOMPARE(fixture.top(Dimension::Item, daysOfMarch(1, 5)), "Load=1000 Notebook [b]=500");
    }

    void aRangeMovesToTheNearestWholeDays() {
        TotalsFixture fixture;
        fixture.import(kFuamByItem + fuamRow(2, "a", 1) + fuamRow(3, "a", 10) + fuamRow(4, "a", 100) +
                           fuamRow(7, "a", 1000),
                       atOffset(1h));
        QCOMPARE(fixture.top(Dimension::Operation, daysOfMarch(3, 3)), "Run=10");
        QCOMPARE(fixture.top(Dimension::Operation, TimeRange{nth(2880 + 100), nth(2880 + 200)}), "Run=10");
        const History history = fixture.history();
        const Ranking ranking = rankWithTotals(history, daysOfMarch(3, 7), Dimension::Operation);
        QCOMPARE(totalsNotes(ranking, QTimeZone(3600)).join(' '),
                 "These are daily totals: whole days, not smoothed, for 3 Mar 00:00 – 8 Mar 2026 00:00 (UTC+01). "
                 "There is "
                 "no data for 2 d of that time.");
        QVERIFY(!rankingBefore(history, ranking, Dimension::Operation));
        const Ranking oneDay = rankWithTotals(history, daysOfMarch(3, 3), Dimension::Operation);
        QCOMPARE(described(rankingBefore(history, oneDay, Dimension::Operation).value()), "Run=1");
    }

    void todayCountsInTheVisibleRangeOfAMorning() {
        TotalsFixture fixture;
        fixture.import(linesWithoutThresholds(0, 2880 + 300, 10));
        fixture.import(kFuamByItem + fuamRow(2, "a", 1) + fuamRow(3, "a", 10), atOffset());
        const History history = fixture.history();
        QVERIFY(history.capacity().extent() == history.capacity().span);
        QCOMPARE(fixture.top(Dimension::Operation, history.capacity().span), "Run=11");
        const Consumer run = rankWithTotals(history, daysOfMarch(2, 2), Dimension::Operation).entries.at(0).consumer;
        QVERIFY(!isKnown(loadCuMsOf(history, run, std::array{TimeRange{nth(0), nth(10)}}, {}).at(0)));
        QCOMPARE(dailyStackOf(history, daysOfMarch(2, 3), run).bars.at(1).cuMsPerDay, (std::vector{10'000.0, 0.0}));
    }

    void fortnightsNeverOverlapAndYieldToDays() {
        TotalsFixture fixture;
        const FileResult result = fixture.import(sample("cases/app-items-14-days.csv"), exportedOn(17));
        QCOMPARE(result.rejected, 0);
        QCOMPARE(fixture.top(), "Nightly load=9000 Sales=1000");
        QVERIFY(fixture.history().capacity().totalsSpan == daysOfMarch(4, 17));

        fixture.import(kFortnightTotals + "Reports,Dataset,Sales,700\nReports,Dataset,Sales,70", exportedOn(24));
        QCOMPARE(fixture.top(), "Sales=770");
        QVERIFY(rankWithTotals(fixture.history(), daysOfMarch(4, 24), Dimension::Item).totals.leavesOutFortnight);
        fixture.import(kFortnightTotals + "Reports,Dataset,Sales,5", exportedOn(31));
        QCOMPARE(fixture.top(), "Nightly load=9000 Sales=1005");

        const QByteArray days = "Date,Item name,Item kind,Workspace,CU (s)\n";
        fixture.import(days + "2026-03-05,Sales,Dataset,Reports,100", exportedOn(17));
        QCOMPARE(fixture.top(Dimension::Item, daysOfMarch(4, 17)), "Nightly load=9000 Sales=1000");
        QCOMPARE(fixture.top(Dimension::Item, daysOfMarch(5, 5)), "Sales=100");
        fixture.import(days + "2026-03-06,Sales,Dataset,Reports,9800", exportedOn(17));
        QCOMPARE(fixture.top(Dimension::Item, daysOfMarch(4, 10)), "Sales=9900");
    }

    void removingARangeKeepsTheDaysThatItOnlyTouches() {
        TotalsFixture fixture;
        fixture.import(kFuamByItem + fuamRow(2, "a", 1) + fuamRow(3, "a", 10) + fuamRow(4, "a", 100), atOffset());
        const CapacityKey key = fixture.history().capacity().key;
        editStore(fixture.store,
                  [&](StoreEditor& editor) { editor.removeRange(key, {nth(100), nth(2 * 2880 + 100)}); });
        QCOMPARE(fixture.top(Dimension::Operation), "Run=101");
        editStore(fixture.store, [&](StoreEditor& editor) { editor.removeCapacity(key); });
        QVERIFY(fixture.store.capacities().empty());
        QCOMPARE(fixture.sql("SELECT count(*) FROM total_block"), "0");
    }

    void exportedTimepointsImportAgain() {
        Fixture original;
        original.import(sample("events.jsonl"));
        Fixture copy;
        VERIFY_HAS(copy.import(original.seriesCsv()).message, "--capacity");
        QCOMPARE(copy.import("\xEF\xBB\xBF" + original.seriesCsv(), exportedOn(17)).counts.windows, 39);
        QCOMPARE(differenceFromExpectedSeries(copy.seriesCsv()), QString());
    }
};

QTEST_GUILESS_MAIN(DailyTotalsTest)
#include "daily_totals_test.moc"
