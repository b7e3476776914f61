#include "tests/support/program.h"

#include <QJsonArray>

using namespace headroom;
using namespace headroom::test;

class AnalysisCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void incidentsNameWhatChanged() {
        const Program program;
        program.run({"simulate", samplePath("cases/newcomer.scenario.json")});
        const QJsonValue incident = program.json({"incidents"})[0];
        QCOMPARE(incident["cause"], "Margin deep dive");
        QCOMPARE(incident["cause_basis"], "changed");
        // The first of its 8 queries of 14,000 CU-s is charged at 09:05:30, and the debt begins with it.
        double usedCuS = 0;
        const QJsonArray rows =
            program.json({"series", "--from", "2026-12-29T09:05:30Z", "--to", incident["end"].toString()}).array();
        for (const QJsonValue row : rows)
            usedCuS += row["utilization_pct"].toDouble() / 100 * 64 * 30;
        VERIFY_NEAR(incident["cause_share_pct"].toDouble(), 100 * 112'000 / usedCuS, 1e-3);
    }

    void withoutHistoryTheLargestLoadIsNotCalledAChange() {
        const Program program;
        program.run({"import", samplePath("events.jsonl")});
        const Outcome outcome = program.run({"incidents", "--format", "json"});
        QCOMPARE(outcome.json()[0]["cause"], "AS");
        QCOMPARE(outcome.json()[0]["cause_basis"], "no_history");
        VERIFY_HAS(outcome.messages, "only the largest load");
    }

    void topRanksOperationsWithoutWindowsByTheirIds() {
        const Program program;
        const QJsonObject job{{"capacityId", "cap-a"},
                              {"itemId", "i1"},
                              {"itemName", "Load"},
                              {"itemKind", "Notebook"},
                              {"capacityUnitMs", 2'880'000},
                              {"windowStartTime", isoOf(nth(0))},
                              {"windowEndTime", isoOf(nth(2880))}};
        program.run({"import", program.write("job.jsonl", eventLine("Operation", job, "1"))});
        const QJsonValue top = program.json({"top", "--by", "item"})[0];
        QCOMPARE(top["id"], "i1");
        QCOMPARE(top["kind"], "Notebook");
        QCOMPARE(top["cu_s"], 2880);
    }
};

QTEST_GUILESS_MAIN(AnalysisCommandsTest)
#include "analysis_commands_test.moc"
