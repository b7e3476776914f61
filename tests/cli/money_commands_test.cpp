#include "tests/support/fixture.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace headroom;
using namespace headroom::test;

/// The commands about money, through the real program.
class MoneyCommandsTest : public QObject {
    Q_OBJECT

    Program program_;

    QJsonArray rows(const QString& command) const { return program_.json(command.split(' ')).array(); }

    void simulate(const QByteArray& name, const QByteArray& rest) const {
        QByteArray scenario =
            "{'name': '" + name + "', 'start': '2026-03-02T00:00:00Z', 'duration': '14d', " + rest + '}';
        QCOMPARE(program_.run({"simulate", program_.write("s.json", scenario.replace('\'', '"'))}).exit, 0);
    }

private slots:
    void initTestCase() {
        simulate("A", "'sku': 'F8', 'jobs': [{'item': 'Model', 'workspace': 'Sales', 'user': 'ann', 'workload': 'AS', "
                      "'cuSeconds': 259200, 'every': '1d'}]");
        simulate("B", "'sku': 'F16', 'traffic': [{'item': 'Report', 'workspace': 'Ops', 'cuSeconds': 200, 'perHour': "
                      "200, 'hours': '09:00-17:00', 'days': 'mon-fri'}]");
    }

    void billsAMonthInTheAdminsZone() {
        const QJsonObject march = rows("bill --capacity A --month 2026-03 --zone Europe/Berlin").at(0).toObject();
        QCOMPARE(march["capacity_cost"].toDouble(), 8 * 743 * 0.18); // The clocks go forward.
        QCOMPARE(march["total"], march["capacity_cost"]);
        QCOMPARE(rows("bill --capacity A --from 2026-03-01 --to 2026-04-01 --zone Europe/Berlin").at(0).toObject(),
                 march);
        QCOMPARE(program_.run({"bill", "--month", "March"}).exit, 2);
    }

    void topGivesEachShareOfTheBill() {
        QCOMPARE(std::round(100 * rows("top --capacity A --by item").at(0)["cost"].toDouble()),
                 std::round(100 * 3 * 336 * 0.18));
        QCOMPARE(rows("top --capacity A --workspace sales --by user").at(0)["cu_s"].toDouble(), 14 * 259200);
        QCOMPARE(rows("top --capacity A --by domain").at(0)["name"], QJsonValue::Null);
    }

    void chargesBackByAMapAndWritesAWorkbook() {
        const QString map = program_.write("map.csv", "workspace,department\nSal*,Commerce\n");
        const QJsonArray charged = program_
                                       .json({"chargeback", "--capacity", "A", "--by", "department", "--map", map,
                                              "--out", program_.path("c.xlsx")})
                                       .array();
        QCOMPARE(charged.at(0)["name"], "Commerce");
        QCOMPARE(charged.at(0)["cost"].toDouble(), 181.44);
        QVERIFY(contentsOf(program_.path("c.xlsx")).startsWith("PK"));
        QVERIFY(rows("departments").isEmpty());

        QCOMPARE(program_.run({"departments", "--map", map}).exit, 0);
        QCOMPARE(rows("chargeback --capacity A --by department"), charged);
        QCOMPARE(program_.run({"chargeback", "--map", map, "--out", map}).exit, 2);
    }

    void listsPlansWithTheirSchedules() {
        const QJsonArray plans = rows("plan --capacity B");
        QVERIFY(std::ranges::is_sorted(plans.toVariantList(), {},
                                       [](const QVariant& plan) { return plan.toMap()["monthly_cost"].toDouble(); }));
        const QJsonObject cheapest = plans.at(0).toObject();
        QCOMPARE(cheapest["billing"], "pay_as_you_go");
        QVERIFY(cheapest["paid_overage"].isBool() && cheapest["on_demand"].isArray());
        const QJsonObject weekend{
            {"days", QJsonArray{"sat", "sun"}}, {"from", "00:00"}, {"to", "24:00"}, {"sku", QJsonValue::Null}};
        QVERIFY(cheapest["schedule"].toArray().contains(weekend));
        QCOMPARE(program_.json({"plan", "--all"})["capacities"].toArray().size(), 2);
    }

    void mergesAndMovesInReplayRightsizeAndPlan() {
        QCOMPARE(program_.json({"rightsize", "--capacity", "A"})["recommended"], "F4");
        QCOMPARE(program_.json({"rightsize", "--capacity", "A", "--merge", "B"})["recommended"], "F16");
        QCOMPARE(program_.json({"rightsize", "--capacity", "A", "--move-in", "Ops"})["recommended"], "F16");
        QCOMPARE(rows("replay --capacity B --sku F4 --move-in Sales --move-out Ops --from 2026-03-03T12:00")
                     .at(0)["utilization_pct"]
                     .toDouble(),
                 75);
        VERIFY_HAS(program_.run({"plan", "--capacity", "A", "--move-in", "Nowhere"}).messages, "No other capacity has");
        QCOMPARE(program_.run({"plan", "--capacity", "A", "--merge", "A"}).exit, 2);
    }

    void aForecastOfTwoWeeksIsUnknown() {
        const QJsonDocument forecast = program_.json({"forecast", "--capacity", "A"});
        for (const char* key : {"growth_pct_per_month", "throttles_from", "earliest", "latest"})
            QCOMPARE(forecast[key], QJsonValue::Null);
    }

    void keepsOwnPricesAndReservations() {
        const auto totalOfA = [this] { return rows("bill --capacity A").at(0)["total"].toDouble(); };
        QCOMPARE(program_.run({"prices", "--cu-hour", "0.25"}).exit, 0);
        QCOMPARE(totalOfA(), 8 * 336 * 0.25);
        QCOMPARE(program_.run({"prices", "--capacity", "A", "--cu-hour", "0.2", "--currency", "EUR"}).exit, 0);
        QCOMPARE(program_.json({"prices", "--capacity", "B"})["cu_hour"].toDouble(), 0.25);
        QCOMPARE(program_.json({"rightsize", "--capacity", "A"})["currency"], "EUR");

        QCOMPARE(rows("reservation add --sku F4 --from 2026-01-01 --capacity A").at(0)["to"], "2027-01-01");
        VERIFY_NEAR(totalOfA(), 336 * 0.2 * (4 + 4 * 0.59), 0.005);
        VERIFY_HAS(
            program_.run({"reservation", "add", "--cu", "4", "--from", "2026-01-01", "--region", "Mars"}).messages,
            "cover nothing");
        QVERIFY(rows("reservation remove 1").isEmpty());
        QCOMPARE(totalOfA(), 8 * 336 * 0.2);
    }
};

QTEST_GUILESS_MAIN(MoneyCommandsTest)
#include "money_commands_test.moc"
