#include "core/import/run_importer.h"
#include "core/planning/what_if.h"
#include "core/results/consumer_titles.h"
#include "core/results/replay_results.h"
#include "tests/support/fixture.h"

using namespace headroom;
using namespace headroom::test;

namespace {

QJsonObject itemFields(const QString& id, const QString& name, const QString& kind = "Dataset") {
    return {{"itemId", id},
            {"itemName", name},
            {"itemKind", kind},
            {"workspaceId", id.isEmpty() ? "" : "w1"},
            {"workspaceName", "Sales"}};
}

QByteArray queryLine(int window, double cuS, QJsonObject data) {
    data["capacityId"] = "cap-a";
    data["capacityUnitMs"] = cuS * 1000;
    data["utilizationType"] = "Interactive";
    data["windowStartTime"] = isoOf(nth(window));
    data["windowEndTime"] = isoOf(nth(window + 10));
    return eventLine("Operation", data, QString::number(window));
}

QString rankingText(Fixture& fixture, Dimension by) {
    QStringList entries;
    for (const auto& [consumer, cuMs] : rankConsumers(fixture.history(), kPlausibleTime, by).entries)
        entries << QString("%1=%2").arg(fullConsumerTitle(consumer)).arg(cuMs / 1000);
    return entries.join(", ");
}

} // namespace

class ConsumersTest : public QObject {
    Q_OBJECT

private slots:
    void aRenamedItemHasItsLatestNameInAnyOrderOfImports() {
        // On one day and on two, and back to the first name.
        for (const int step : {20, 3000}) {
            for (const auto& [first, second] : {std::pair("A", "B"), std::pair("B", "A")}) {
                Fixture fixture;
                fixture.import(queryLine(step, 20, with(itemFields("i1", second), "workspaceName", second)));
                fixture.import(queryLine(0, 10, with(itemFields("I1", first), "workspaceName", first)));
                QCOMPARE(rankingText(fixture, Dimension::Item), QString(second) + "=30");
                QCOMPARE(rankingText(fixture, Dimension::Workspace), QString(second) + "=30");
                fixture.import(queryLine(2 * step, 5, with(itemFields("i1", first), "workspaceName", first)));
                QCOMPARE(rankingText(fixture, Dimension::Item), QString(first) + "=35");
            }
        }
    }

    void aRejectedOperationCanBringTheLatestName() {
        Fixture fixture;
        fixture.import(queryLine(0, 10, itemFields("i1", "Old")) +
                       queryLine(5000, 0, with(itemFields("i1", "New"), "status", "Rejected")));
        QCOMPARE(rankingText(fixture, Dimension::Item), "New=10");
    }

    void namesakesStayApartAndCanBeToldApart() {
        Fixture fixture;
        fixture.import(
            queryLine(0, 60, itemFields("11111111-a", "Model")) + queryLine(1, 50, itemFields("22222222-a", "Model")) +
            queryLine(2, 40, itemFields("i3", "Orders")) + queryLine(3, 30, itemFields("i4", "Orders", "Report")) +
            queryLine(4, 20, itemFields("i5", "Load")) +
            queryLine(5, 10, with(with(itemFields("i6", "Load"), "workspaceId", "w2"), "workspaceName", "HR")));
        QCOMPARE(rankingText(fixture, Dimension::Item),
                 "Model [11111111]=60, Model [22222222]=50, Orders [Dataset]=40, "
                 "Orders [Report]=30, Load in Sales=20, Load in HR=10");
    }

    void aRowWithoutAnIdJoinsTheOnlyItemThatBoreItsName() {
        Fixture fixture;
        fixture.import(queryLine(0, 1, itemFields("", "Old", "Semantic model")) +
                       queryLine(1, 2, itemFields("", "Twin")) + queryLine(2, 4, itemFields("", "Old", "Notebook")));
        const Consumer chosen =
            rankConsumers(fixture.history(), kPlausibleTime, Dimension::Item).entries.at(2).consumer;
        fixture.import(queryLine(3000, 100, itemFields("i1", "Old")) + queryLine(3001, 200, itemFields("i1", "New")) +
                       queryLine(3002, 20, itemFields("i2", "Twin")) + queryLine(3003, 10, itemFields("i3", "Twin")));
        QCOMPARE(rankingText(fixture, Dimension::Item), "New=301, Twin [i2]=20, Twin [i3]=10, Old=4, Twin [no id]=2");
        QCOMPARE(rankingText(fixture, Dimension::Workspace), "Sales=337");
        QCOMPARE(loadCuMsOf(fixture.history(), chosen, std::array{TimeRange{nth(0), nth(4000)}}, {}).at(0), 301'000.0);
    }

    void usersMatchWithoutCaseOrTags() {
        Fixture fixture;
        fixture.import(queryLine(0, 1, {{"identityValue", "JÖRG@example.com"}}) +
                       queryLine(1, 2, {{"identityValue", "jörg@example.com"}}) +
                       queryLine(3000, 4, {{"identityValue", "<euii>Jörg@example.com</euii>"}}));
        QCOMPARE(rankingText(fixture, Dimension::User), "Jörg@example.com=7");
    }

    void theWholeSpanCoversOperationsWithoutWindows() {
        Fixture fixture;
        fixture.import(steadyLines(1000, 1010, 50) + queryLine(1008, 1, {}));
        QVERIFY(spanOfAllLoad(fixture.history()) == (TimeRange{nth(1000), nth(1010)}));
        fixture.import(queryLine(0, 1, {}) + queryLine(9000, 1, {}));
        QVERIFY(spanOfAllLoad(fixture.history()) == (TimeRange{nth(0), nth(9010)}));
    }

    void removingARenamedItemRemovesAllOfIt() {
        Fixture fixture;
        // Each is 30 CU-s a window, or 50% of an F2.
        fixture.import(steadyLines(0, 20, 50) + queryLine(0, 300, itemFields("i1", "Old")) +
                       queryLine(10, 300, itemFields("i1", "New")));
        const History history = fixture.history();
        const Consumer item = rankConsumers(history, kPlausibleTime, Dimension::Item).entries.at(0).consumer;
        const WhatIf whatIf = requireWhatIf(history, kPlausibleTime, {.target = item, .costFactor = 0.2}, 100);
        VERIFY_NEAR(whatIf.after.summary.values.peakPct, 10, 1e-6);
    }

    void aShiftMovesScheduledWorkOnly() {
        Fixture fixture;
        storeRuns(fixture.store, std::array{parseScenario(R"({"name": "t", "sku": "F2", "start": "2026-03-02T00:00:00Z",
            "duration": "6h", "jobs": [{"item": "Other", "cuSeconds": 2880},
            {"item": "Model", "workspace": "W", "cuSeconds": 28800, "at": "1h"},
            {"item": "Model", "workspace": "W", "type": "interactive", "cuSeconds": 300, "at": "2h"}]})")});
        const Change change{.target = Consumer{.by = Dimension::Item, .name = "Model", .workspace = "W"}, .shift = 3h};
        const WhatIf whatIf = requireWhatIf(fixture.history(), {nth(0), nth(360)}, change, 100);
        // Of 60 CU-s a window, the other job takes 1, the refresh 10 and the query 30.
        VERIFY_NEAR(whatIf.before.summary.values.peakPct, 41 / 0.6, 1e-6);
        VERIFY_NEAR(whatIf.after.summary.values.peakPct, 31 / 0.6, 1e-6);
        VERIFY_HAS(describe(change), "scheduled work of Model");
        VERIFY_HAS(whatIfConclusion(change, whatIf, {}).fullText(), "queries stay");
    }
};

QTEST_GUILESS_MAIN(ConsumersTest)
#include "consumers_test.moc"
