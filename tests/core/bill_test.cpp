#include "core/billing/limit_use.h"
#include "core/results/money/bill_results.h"
#include "tests/support/tenant_case.h"
#include <QJsonDocument>

using namespace headroom;
using namespace headroom::test;

/// The bill, against figures that are worked out separately.
class BillTest : public QObject {
    Q_OBJECT

    /// Half of an F2 around the clock.
    static Scenario steady(const QByteArray& sku, const QByteArray& duration, const QByteArray& more = {}) {
        return scenarioOn(sku, duration, "'jobs': [{'item': 'Nightly', 'cuSeconds': 86400, 'every': '1d'}]" + more);
    }

    static const CapacityBill& partOf(const Bill& bill, const QString& name) {
        return *std::ranges::find(bill.capacities, name, [](const CapacityBill& part) { return part.capacity.name; });
    }

    static QByteArray onDemandLine(int window, const QString& category, const QString& operation, double cuHours) {
        return eventLine("Operation",
                         {{"capacityId", "cap-a"},
                          {"itemName", operation},
                          {"operationName", operation},
                          {"capacityUnitMs", cuHours * 3.6e6},
                          {"windowStartTime", isoOf(nth(window))},
                          {"windowEndTime", isoOf(nth(window + 1))},
                          {"billingMode", "OnDemand"},
                          {"billingCategory", category}},
                         operation);
    }

    static QByteArray snapshotLine(int window, double usedCuHours, double limitCuMs) {
        const QJsonObject data{{"capacityId", "cap-a"},
                               {"billingCategory", "DataWarehouse"},
                               {"capacityRegion", "West US"},
                               {"cumulative24HourProcessedCapacityUnitMs", usedCuHours * 3.6e6},
                               {"billingCategoryLimitCapacityUnitMs", limitCuMs}};
        const QJsonObject event{
            {"type", "Microsoft.Fabric.Capacity.OnDemandSummary"}, {"time", isoOf(nth(window))}, {"data", data}};
        return QJsonDocument(event).toJson(QJsonDocument::Compact) + '\n';
    }

private slots:
    void aMonthIsBilledBySizeWhateverIsUsed() {
        TenantCase tenant;
        tenant.add("a", steady("F64", "3d"));
        const TimeRange march = monthOf(nth(0), QTimeZone::utc());
        const CapacityBill bill = tenant.bill(march).capacities.at(0);
        QCOMPARE(bill.amounts().total(), 8570.88); // 64 CU for 744 hours at 0.18
        QCOMPARE(bill.time.assumed, 28 * kTimepointsPerDay);
        QCOMPARE(bill.assumedCost(), 7741.44);

        const Bill twoMonths = tenant.bill({march.start, march.end + 30 * kTimepointsPerDay});
        QCOMPARE(twoMonths.capacities.at(0).amounts().total(), 8570.88);
        QCOMPARE(twoMonths.capacities.at(0).time.unpriced, 30 * kTimepointsPerDay);
        VERIFY_HAS(billNotes(twoMonths).join(' '), "are not priced");
        QVERIFY(!isKnown(tenant.bill(days(40, 50)).capacities.at(0).amounts().total()));
    }

    void theFutureIsNotBilled() {
        TenantCase tenant;
        tenant.add("a", steady("F2", "1d"));
        Accounts accounts = tenant.accounts();
        accounts.now = hour(48);
        QCOMPARE(billOf(accounts, accounts.capacities, days(0, 20)).capacities.at(0).amounts().total(), 17.28);
    }

    void followsResizesAndPausesWhateverIsLost_data() {
        QTest::addColumn<QString>("damage");
        for (const char* damage : {"none", "lost", "no states", "doubled", "no operations"})
            QTest::newRow(damage) << damage;
    }

    void followsResizesAndPausesWhateverIsLost() {
        QFETCH(const QString, damage);
        CapturedRun run = TenantCase::capture(
            steady("F2", "4d",
                   ", 'actions': [{'at': '24h', 'do': 'resize', 'sku': 'F8'}, {'at': '60h', 'do': 'pause'},"
                   "{'at': '71h59m30s', 'do': 'resume'}]"),
            "a");
        if (damage == "lost")
            run.loseAll({hour(30), hour(40)});
        if (damage == "no states")
            run.states.clear();
        if (damage == "no operations")
            run.operations.clear();
        TenantCase tenant;
        tenant.add(run);
        if (damage == "doubled")
            tenant.add(run);

        const CapacityBill bill = tenant.bill(days(0, 4)).capacities.at(0);
        VERIFY_NEAR(bill.amounts().capacity, 0.18 * (2 * 24 + 8 * (36 + 24)), 0.03);
        VERIFY_NEAR(bill.amounts().pauses, 0.18 * 12, 0.01); // Half of the day's 24 CU-hours was still booked.
        QCOMPARE(bill.time.assumed, damage == "lost" ? Timepoints(10h) : Timepoints(0));
    }

    void aCapacityThatEndsPausedCostsNoMore() {
        TenantCase tenant;
        tenant.add("a", steady("F2", "2d", ", 'actions': [{'at': '36h', 'do': 'pause'}]"));
        VERIFY_NEAR(tenant.bill(days(0, 20)).capacities.at(0).amounts().capacity, 0.18 * 2 * 36, 0.01);
    }

    void overageCostsThreeTimesAndIsChartedAgainstItsLimit() {
        TenantCase tenant; // 3 CU for a day on an F2, and all but the last few minutes of the excess is billed.
        tenant.add("a", scenarioOn("F2", "2d", "'paidOverage': {'limitCuHours': 40}, 'jobs': [{'cuSeconds': 259200}]"));
        VERIFY_NEAR(tenant.bill(days(0, 2)).capacities.at(0).amounts().overage, 24 * 3 * 0.18, 0.1);

        const LimitUse use = limitUsesIn(tenant.history(), days(0, 3), 1h).at(0);
        VERIFY_NEAR(toCuHours(std::ranges::max(use.points, {}, &LimitUse::Point::usedCuMs).usedCuMs), 24, 0.2);
        QCOMPARE(use.points.back().usedCuMs, 0);
        QCOMPARE(toCuHours(use.points.front().limitCuMs), 40);
    }

    void trialsAreFreeAndOtherFamiliesUnknownUntilPriced() {
        TenantCase tenant;
        tenant.add("trial", steady("FT1", "1d"));
        tenant.add("premium", steady("P1", "1d"));
        tenant.add("fabric", steady("F2", "1d"));
        const Bill unpriced = tenant.bill(days(0, 1));
        QCOMPARE(partOf(unpriced, "trial").amounts().total(), 0);
        QVERIFY(!isKnown(partOf(unpriced, "premium").amounts().total()));
        VERIFY_HAS(billNotes(unpriced).join(' '), "premium: left out");

        tenant.setTerms("premium", {.prices = Prices{.currency = "EUR", .perCuHour = 0.1}});
        VERIFY_HAS(billConclusion(tenant.bill(days(0, 1)), tenant.accounts()).headline, "153.60 EUR and $8.64");
    }

    void aReservationOfOneCapacityIsPaidUsedOrNot() {
        TenantCase tenant;
        tenant.add("a", steady("F8", "2d", ", 'actions': [{'at': '24h', 'do': 'resize', 'sku': 'F32'}]"));
        tenant.add("b", steady("F8", "2d"));
        tenant.reserve(16, "a");
        const Bill bill = tenant.bill(days(0, 2));
        QCOMPARE(partOf(bill, "a").amounts().capacity, 16 * 48 * 0.1 + 16 * 24 * 0.18);
        QCOMPARE(partOf(bill, "b").amounts().capacity, 8 * 48 * 0.18);
        QVERIFY(bill.idle.empty());
    }

    void aSharedReservationIsSplitByWhatItCovered() {
        TenantCase tenant;
        tenant.add("a", steady("F8", "2d", ", 'actions': [{'at': '24h', 'do': 'resize', 'sku': 'F32'}]"));
        tenant.add("b", steady("F8", "2d"));
        tenant.add("elsewhere", steady("F2", "2d"));
        tenant.setTerms("a", {.region = "West Europe"});
        tenant.setTerms("b", {.region = "westeurope"});
        tenant.reserve(20, {}, "West Europe");

        // On the first day 4 CU are idle. On the second it covers half of each.
        const Bill bill = tenant.bill(days(0, 2));
        QCOMPARE(partOf(bill, "a").amounts().capacity, 24 * ((8 + 16) * 0.1 + 16 * 0.18));
        QCOMPARE(partOf(bill, "b").amounts().capacity, 24 * ((8 + 4) * 0.1 + 4 * 0.18));
        QCOMPARE(partOf(bill, "elsewhere").amounts().capacity, 2 * 48 * 0.18);
        QCOMPARE(bill.idle.at(0).cost, 4 * 24 * 0.1);

        const Bill alone = billOf(tenant.accounts(), std::array{tenant.capacity("b")}, days(0, 2));
        QCOMPARE(alone.totals().all().at(0).amount, partOf(bill, "b").amounts().total());
    }

    void onDemandWorkIsBilledAtItsMultiple() {
        TenantCase tenant;
        tenant.import(steadyLines(0, 120, 50) + onDemandLine(1, "Spark", "Notebook Run", 10) +
                      onDemandLine(2, "DataFactory", "Dataflow Gen2 Refresh", 10) +
                      onDemandLine(3, "Power BI Semantic Models", "Query", 10) + onDemandLine(4, "Quantum", "Run", 10));
        const Bill bill = tenant.bill({nth(0), nth(120)});
        QCOMPARE(bill.capacities.at(0).amounts().onDemand, 0.18 * 10 * (1 + 1.2 + 3 + 1));
        VERIFY_HAS(billNotes(bill).join(' '), "unknown category");
    }

    void aBurstOnTheLastDayOfSummariesCountsInFull() {
        TenantCase tenant;
        tenant.import(steadyLines(0, 2, 50) + snapshotLine(2880, 1, 3.6e8) + snapshotLine(3000, 11, 3.6e8));
        VERIFY_NEAR(tenant.bill(days(0, 3)).capacities.at(0).amounts().onDemand, 11 * 1.3 * 0.18, 0.01);
    }

    void onDemandSummariesAreNeverSummed() {
        // 1 CU-hour an hour from the start, told every 5 minutes, and each tenth event is lost.
        QByteArray events = steadyLines(0, 2, 50);
        for (int window = 10; window <= 3 * 2880; window += 10) {
            if (window % 100 != 50)
                events += snapshotLine(window, std::min(window / 120.0, 24.0), 100 * 3.6e6);
        }
        TenantCase tenant;
        const WriteCounts counts = tenant.import(events).counts;
        QCOMPARE(tenant.import(events).counts.duplicates, counts.onDemandSummaries + 2);
        QCOMPARE(tenant.store.capacities().at(0).region, "West US");
        VERIFY_NEAR(tenant.bill(days(0, 3)).capacities.at(0).amounts().onDemand, 72 * 1.3 * 0.18, 0.05);
        QCOMPARE(toCuHours(limitUsesIn(tenant.history(), days(0, 3), 1h).at(0).points.back().limitCuMs), 100);

        for (const ImportEntry& entry : listImports(tenant.store)) {
            QVERIFY(!tenant.history().onDemandSnapshots().span().empty());
            editStore(tenant.store, [&](StoreEditor& editor) { editor.takeBack(entry.id); });
        }
        QVERIFY(tenant.store.capacities().empty());
    }
};

QTEST_GUILESS_MAIN(BillTest)
#include "bill_test.moc"
