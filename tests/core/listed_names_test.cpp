#include "tests/support/totals_fixture.h"

using namespace headroom;
using namespace headroom::test;

namespace {

const QByteArray kItemList = "Item Id,Item name,Item kind,Workspace Id,Workspace name,Capacity Id\n";

} // namespace

/// Lists of items, workspaces and capacities, which give names to ids.
class ListedNamesTest : public QObject {
    Q_OBJECT

private slots:
    void listsNameIdsWhicheverComesFirst_data() {
        QTest::addColumn<QByteArrayList>("lists");
        QTest::newRow("the model") << QByteArrayList{
            kItemList + "A,Load,Notebook,W1,Finance,cap-a",
            "Capacity Id,Capacity name,SKU,State,Region\nCAP-A,Prod,F64,Active,West"};
        QTest::newRow("FUAM") << QByteArrayList{
            "capacityId,id,name,state,type,workspaceId\ncap-a,A,Load,Active,Notebook,W1",
            "WorkspaceId,WorkspaceName,CapacityId,State\nW1,Finance,cap-a,Active",
            "CapacityId,displayName,sku,state\nCAP-A,Prod,F64,Active"};
    }
    void listsNameIdsWhicheverComesFirst() {
        QFETCH(QByteArrayList, lists);
        for (const bool listsFirst : {true, false}) {
            TotalsFixture fixture;
            const QByteArrayList totals{kModelTotals + "cap-a,2026-03-02,a,Run,5"};
            for (const QByteArray& file : listsFirst ? lists + totals : totals + lists)
                QCOMPARE(fixture.import(file, atOffset()).outcome, FileResult::Outcome::Imported);
            fixture.import("Item Id,Item name,Capacity Id,Capacity name\na,Load,cap-a,Prod"); // It erases nothing.
            QCOMPARE(fixture.top(Dimension::Item), "Load=5");
            QCOMPARE(fixture.top(Dimension::Workspace), "Finance=5");
            QCOMPARE(fixture.sql("SELECT capacity || workspace || item || item_kind FROM daily_totals"),
                     "ProdFinanceLoadNotebook");
            QCOMPARE(fixture.history().capacity().sku, "F64");
        }
    }

    void theLatestListCountsAndCanBeTakenBack() {
        TotalsFixture fixture;
        fixture.import(kModelTotals + "cap-a,2026-03-02,a,Run,5", atOffset());
        for (const char* name : {"Old", "New", "Old"})
            fixture.import(kItemList.chopped(1) + ",Capacity name\na," + name + ",Notebook,w1,Finance,cap-a," + name);
        const auto names = [&] { return fixture.top() + ' ' + fixture.history().capacity().name; };
        QCOMPARE(names(), "Old=5 Old");
        QCOMPARE(listImports(fixture.store).size(), 4U);
        fixture.takeBack(4);
        QCOMPARE(names(), "New=5 New");
        fixture.takeBack(3);
        QCOMPARE(names(), "Old=5 Old");
        fixture.takeBack(2);
        QCOMPARE(names(), "a=5 cap-a");
        QCOMPARE(listImports(fixture.store).size(), 1U);
    }
};

QTEST_GUILESS_MAIN(ListedNamesTest)
#include "listed_names_test.moc"
