#include "tests/support/fixture.h"

#include <QJsonDocument>

using namespace headroom;
using namespace headroom::test;

namespace {

constexpr const char* kTableHeader = "capacityId,windowStartTime,baseCapacityUnits,capacityUnitMs,capacityName\n";

QByteArray tableRow(int window, const QByteArray& rest = "2,1,\"A\"") {
    return "a," + isoOf(nth(window)).toLatin1() + ',' + rest + '\n';
}

/// A gzip member of `text`. qCompress gives the deflate stream, between a length, a header and a checksum.
QByteArray gzipped(const QByteArray& text) {
    std::uint32_t crc = ~0U;
    for (const char byte : text) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit)
            crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0U);
    }
    const std::array trailer{~crc, static_cast<std::uint32_t>(text.size())};
    return QByteArray::fromHex("1f8b0800000000000003") + qCompress(text, 9).mid(6).chopped(4) +
           QByteArray(reinterpret_cast<const char*>(trailer.data()), sizeof trailer);
}

} // namespace

class BadInputTest : public QObject {
    Q_OBJECT

private slots:
    void aBadRowIsReportedAndTheRestKept_data() {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("reason");
        const auto lines = [](const char* name, const QByteArray& bad, const char* reason) {
            QTest::newRow(name) << summaryLine(0, 10) + bad + summaryLine(2, 10) << 2 << reason;
        };
        const auto changed = [](const QString& key, const QJsonValue& value) {
            return eventLine("Summary", with(summaryData(1, 10), key, value));
        };
        lines("negative", changed("capacityUnitMs", -1), "is negative");
        lines("NaN", changed("capacityUnitMs", 777).replace("777", "NaN"), "not a finite number");
        lines("infinite line", changed("interactiveDelayThresholdPercentage", "Infinity"), "not a finite number");
        lines("overflow", changed("capacityUnitMs", 777).replace("777", "1e999"), "not a finite number");
        lines("negative part", changed("capacityUnitUtilizationBreakdown", R"([{"Utilization": {"Background": -1}}])"),
              "negative");
        lines("no size", changed("baseCapacityUnits", QJsonValue::Null), "baseCapacityUnits is missing");
        lines("no capacity", changed("capacityId", ""), "capacityId is missing");
        lines("year 1", changed("windowStartTime", "0001-01-01T00:00:00Z"), "2000 to 2099");
        lines("30 February", changed("windowStartTime", "2026-02-30T00:00:00Z"), "not a date");
        lines("between windows", changed("windowStartTime", "2026-03-02T00:00:17Z"), "30-second");
        lines("cut off", summaryLine(1, 10).left(90) + '\n', "not valid JSON");
        lines("two on a line", summaryLine(1, 10).trimmed() + summaryLine(3, 10), "not valid JSON");
        lines("enormous", changed("note", QString(5 << 20, 'x')), "longer than the limit of 4 MB");
        lines("deep", changed("note", 777).replace("777", QByteArray(5000, '[') + QByteArray(5000, ']')),
              "nested deeper");
        const auto table = [](const char* name, const QByteArray& bad, const char* reason) {
            QTest::newRow(name) << kTableHeader + tableRow(0) + bad + tableRow(2) << 3 << reason;
        };
        table("words", tableRow(1, "2,many,A"), "capacityUnitMs \"many\" is not a number");
        table("open quote", tableRow(1, "2,1,\"A"), "never closed");
        table("short", tableRow(1, "2"), "3 cells");
        table("long", tableRow(1, "2,1,5,A"), "6 cells");
        QTest::newRow("ANSI below a byte-order mark")
            << "\xEF\xBB\xBF" + (kTableHeader + tableRow(0)) + tableRow(1, "2,1,M\xFCnchen") + tableRow(2) << 3
            << "CSV UTF-8";
        lines("cut inside a character", changed("capacityName", "Mü").split('\xBC').front() + '\n', "not valid JSON");
        table("enormous cell", tableRow(1, "2,1," + QByteArray(5 << 20, 'x')), "longer than the limit");
        const auto array = [](const char* name, const QByteArray& bad, const char* reason) {
            QTest::newRow(name) << "[\n" + summaryLine(0, 10).trimmed() + ",\n" + bad + ",\n" + summaryLine(2, 10) + "]"
                                << 3 << reason;
        };
        array("cut element", summaryLine(1, 10).left(60), "not valid JSON");
        array("enormous element", changed("note", QString(5 << 20, 'x')).trimmed(), "longer than the limit");
        QTest::newRow("cut array") << "[" + summaryLine(0, 10) + ',' + summaryLine(1, 10) + ",{\"type" << 3
                                   << "cut off";
        QTest::newRow("bad first line") << "ty\":1}}\n" + steadyLines(0, 2, 10) << 1 << "not a JSON event";
    }
    void aBadRowIsReportedAndTheRestKept() {
        QFETCH(QByteArray, contents);
        QFETCH(int, line);
        QFETCH(QString, reason);
        Fixture fixture;
        const FileResult result = fixture.import(contents);
        QVERIFY2(result.counts.windows == 2, qPrintable(result.messages("file").join('\n')));
        QCOMPARE(result.rejected, 1);
        QCOMPARE(result.problems.at(0).line, line);
        VERIFY_HAS(result.problems[0].reason, reason);
    }

    void aFileFailsWholeAndSaysWhy_data() {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("message");
        const QByteArray gzip = sample("summary-no-header.csv.gz");
        QTest::newRow("empty") << QByteArray() << "empty";
        QTest::newRow("header only") << QByteArray(kTableHeader) << "no rows";
        QTest::newRow("another table") << QByteArray("name,price\ntea,3\n") << "\"name,price\". Expected";
        QTest::newRow("other events") << eventLine("OnDemandSummary", {}) << "another type";
        QTest::newRow("binary") << QByteArray(100, '\0') << "binary";
        QTest::newRow("Parquet") << QByteArray("PAR1....") << "Parquet";
        QTest::newRow("seconds dropped") << sample("bad/seconds-dropped.csv") << "lost their seconds";
        QByteArray folded = kTableHeader;
        for (int window = 0; window < 20; ++window)
            folded += tableRow(window / 2 * 2);
        QTest::newRow("seconds put back as 00") << folded << "lost their seconds";
        QTest::newRow("Excel's mm:ss.0") << kTableHeader + QByteArray("a,00:30.0,2,1,A\n") << "lost its date";
        QTest::newRow("two tables") << kTableHeader + tableRow(0) + "windowStartTime,capacityId,capacityUnitMs\n"
                                    << "Line 3 begins another table";
        QTest::newRow("cut gzip") << gzip.chopped(20) << "cut short";
        QTest::newRow("wrong gzip checksum") << gzip.chopped(8) + "XXXX" + gzip.right(4) << "damaged";
        QTest::newRow("cut zip") << sample("export.zip").chopped(150) << "cut short";
        QTest::newRow("deep array") << QByteArray(1 << 20, '[') << "nested deeper";
        QTest::newRow("nested archives") << gzipped(gzipped(gzipped(gzipped(gzip)))) << "nested more than 4";
        QTest::newRow("bomb") << gzipped(summaryLine(0, 10)) + gzipped(QByteArray(1 << 20, 'x')).repeated(400)
                              << "500 times";
        QTest::newRow("Kusto error") << QByteArray(R"({"error": {"message": "Forbidden"}})") << "Forbidden";
    }
    void aFileFailsWholeAndSaysWhy() {
        QFETCH(QByteArray, contents);
        QFETCH(QString, message);
        Fixture fixture;
        const FileResult result = fixture.import(contents);
        QCOMPARE(result.outcome, FileResult::Outcome::Failed);
        VERIFY_HAS(result.message, message);
        QVERIFY(fixture.store.capacities().empty());
    }

    void cancellingLeavesNothing() {
        Fixture fixture;
        std::stop_source stop;
        const ImportResult result = importFiles(
            fixture.store,
            {{fixture.write("big", steadyLines(0, 9000, 10))}, {}, stop.get_token(), [&](const QString& doing, double) {
                 if (doing.startsWith("Storing"))
                     stop.request_stop();
             }});
        QVERIFY(result.has(FileResult::Outcome::Cancelled));
        QVERIFY(fixture.store.capacities().empty());
        QCOMPARE(summariesAgainstWindows(fixture.store.path()), "");
    }
};

QTEST_GUILESS_MAIN(BadInputTest)
#include "bad_input_test.moc"
