#include "tests/support/program.h"
#include "tests/support/released_store.h"

#include <QJsonArray>
#include <QXmlStreamReader>

using namespace headroom;
using namespace headroom::test;

namespace {

QByteArray itemLine(const QString& item, const QString& eventId) {
    return eventLine("Operation",
                     {{"capacityId", "cap-a"},
                      {"itemName", item},
                      {"capacityUnitMs", 30'000},
                      {"windowStartTime", isoOf(nth(0))},
                      {"windowEndTime", isoOf(nth(10))}},
                     eventId);
}

} // namespace

class AwkwardDataTest : public QObject {
    Q_OBJECT

private slots:
    void controlCharactersInNamesLeaveSvgValid() {
        const QString name = QString("A") + QChar(1) + QChar(0x1B) + QChar(0xFFFF) + "<Z";
        const QJsonObject workload{{"WorkloadKind", name}, {"Utilization", QJsonObject{{"Background", 6000}}}};
        QJsonObject data = summaryData(0, 10);
        data["capacityName"] = name;
        data["capacitySku"] = name;
        data["capacityUnitUtilizationBreakdown"] = QJsonArray{workload};
        const Program program;
        QCOMPARE(program.run({"import", program.write("in", eventLine("Summary", data))}).exit, 0);
        for (const char* chart : {"all", "workloads", "heatmap"}) {
            QCOMPARE(program.run({"chart", "--view", chart, "--out", program.path("chart.svg")}).exit, 0);
            QXmlStreamReader svg(contentsOf(program.path("chart.svg")));
            QString text;
            while (!svg.atEnd()) {
                svg.readNext();
                text += svg.text();
            }
            QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
            VERIFY_HAS(text, "A   <Z");
        }
    }

    void aVeryLongNameWidensOnlyItsOwnRow() {
        const QString longName(1000, 'x');
        const Program program;
        program.run({"import",
                     program.write("in", steadyLines(0, 10, 10) + itemLine(longName, "e1") + itemLine("Short", "e2"))});
        const QStringList lines = QString(program.run({"top", "--by", "item"}).out).split('\n');
        QCOMPARE(lines.filter(longName).size(), 1);
        QCOMPARE(lines.filter("Short").size(), 1);
        QVERIFY(lines.filter("Short").front().size() < 200);
    }

    void aCapacityWithOnlyOnDemandWorkBreaksNoCommand() {
        const Program program;
        QCOMPARE(program.json({"import", samplePath("cases/spark-on-demand.jsonl")})["operations"], 1);
        QCOMPARE(sqlResult(program.storePath(), "SELECT total_cu_s FROM on_demand_operations"), "500000.0");
        QCOMPARE(program.json({"capacities"})[0]["windows"], 0);
        for (const char* command : {"series", "incidents", "top"})
            QCOMPARE(program.json({command}), QJsonDocument(QJsonArray()));
        QCOMPARE(program.run({"summary"}).exit, 0);
        QCOMPARE(program.run({"check"}).exit, 3);
    }
};

QTEST_GUILESS_MAIN(AwkwardDataTest)
#include "awkward_data_test.moc"
