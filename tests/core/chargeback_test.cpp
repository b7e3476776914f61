#include "core/import/containers/documents.h"
#include "core/import/department_file.h"
#include "core/results/money/chargeback_results.h"
#include "core/results/money/chargeback_workbook.h"
#include "core/results/money/money_sections.h"
#include "tests/support/tenant_case.h"
#include <QStringEncoder>
#include <random>

using namespace headroom;
using namespace headroom::test;

/// Who owes what, and the tables that it reads and writes.
class ChargebackTest : public QObject {
    Q_OBJECT

    /// On an F8, each day: Sales 2 CU and Ops 1 CU.
    static Scenario twoTeams(const QByteArray& more = {}) {
        return scenarioOn(
            "F8", "2d",
            "'jobs': [{'item': 'Model', 'workspace': 'Sales', 'user': 'ann', 'cuSeconds': 172800, 'every': '1d'},"
            "{'item': '=Load', 'workspace': 'Ops', 'user': 'bo', 'cuSeconds': 86400, 'every': '1d'}]" +
                more);
    }

    static Chargeback split(TenantCase& tenant, const ChargebackTerms& terms, std::vector<DepartmentRule> rules = {},
                            TimeRange period = days(0, 2)) {
        Accounts accounts = tenant.accounts();
        accounts.departments = DepartmentMap(rules);
        return chargebackOf(accounts, tenant.bill(period), terms);
    }

    static QMap<QString, double> costsOf(const Chargeback& chargeback) {
        const Table table = chargebackTable(chargeback);
        QMap<QString, double> costs;
        for (std::size_t row = 0; row < table.rows; ++row)
            costs[std::get<QString>(table.cell(row, 0))] += chargeback.rows[row].share.cost;
        return costs;
    }

    static QString problemWith(const QByteArray& table) {
        const Scratch scratch;
        try {
            readDepartments(scratch.write("map.csv", table));
        } catch (const Error& error) {
            return messageOf(error);
        }
        return {};
    }

    using Costs = QMap<QString, double>;

private slots:
    void unusedCapacityIsARowOrIsSpread() {
        TenantCase tenant; // The bill is 8 CU for 48 hours at 0.18: 69.12.
        tenant.add("a", twoTeams());
        QCOMPARE(costsOf(split(tenant, {})), Costs({{"Sales", 17.28}, {"Ops", 8.64}, {"Unused", 43.2}}));
        QCOMPARE(costsOf(split(tenant, {.unused = Unused::Spread})), Costs({{"Sales", 46.08}, {"Ops", 23.04}}));
        QCOMPARE(costsOf(split(tenant, {.level = ChargeLevel::Department}, {{"s*", "Commerce"}})),
                 Costs({{"Commerce", 17.28}, {"Unassigned", 8.64}, {"Unused", 43.2}}));
    }

    void theReportsTableEndsWithTheBill() {
        TenantCase tenant;
        tenant.add("a", twoTeams());
        const Accounts accounts = tenant.accounts();
        const Table table = billSectionsOf(accounts, accounts.capacities, days(0, 2), {}).at(1).table.value();
        QStringList lastRow;
        for (std::size_t column = 0; column < table.columns.size(); ++column)
            lastRow << displayText(table.cell(table.rows - 1, column), table.columns[column].kind, QTimeZone::utc());
        VERIFY_HAS(lastRow.front(), "Total");
        VERIFY_HAS(lastRow.join('|'), "|69.12"); // 8 CU for 48 hours at 0.18
    }

    void whatIsLostIsUnexplainedAndNotUnused() {
        CapturedRun run = TenantCase::capture(twoTeams(), "a");
        std::erase_if(run.operations, [](const Operation& each) { return each.activity.workspace == "Ops"; });
        TenantCase tenant;
        tenant.add(run);
        QCOMPARE(costsOf(split(tenant, {})), Costs({{"Sales", 17.28}, {"Unexplained", 8.64}, {"Unused", 43.2}}));
        // A third day has no data at all.
        QCOMPARE(costsOf(split(tenant, {}, {}, days(0, 3))),
                 Costs({{"Sales", 17.28}, {"Unexplained", 43.2}, {"Unused", 43.2}}));
    }

    void aRenamedWorkspaceOnTwoCapacitiesIsOneRowWithItsDomain() {
        TenantCase tenant;
        for (const QString name : {"a", "b"}) {
            CapturedRun run = TenantCase::capture(twoTeams(), name);
            for (Operation& operation : run.operations) {
                Activity& activity = operation.activity;
                activity.workspaceId = activity.workspace + "-id";
                const bool isLate = operation.smoothing.start >= hour(24);
                activity.domain = isLate && activity.workspace == "Sales" ? "Commerce" : "";
                activity.workspace += isLate ? " new" : "";
            }
            tenant.add(run);
        }
        QCOMPARE(costsOf(split(tenant, {})), Costs({{"Sales new", 34.56}, {"Ops new", 17.28}, {"Unused", 86.4}}));
        const Chargeback byOldName =
            split(tenant, {.level = ChargeLevel::Department}, {{"Sales", "S"}, {"Ops new", "O"}});
        QCOMPARE(costsOf(byOldName), Costs({{"S", 34.56}, {"O", 17.28}, {"Unused", 86.4}}));
        QVERIFY(byOldName.unmatchedRules.isEmpty());
        QCOMPARE(costsOf(split(tenant, {.level = ChargeLevel::Domain})),
                 Costs({{"Commerce", 34.56}, {"Unassigned", 17.28}, {"Unused", 86.4}}));
    }

    void overageGoesToThoseWhoRanInTheHourBefore() {
        TenantCase tenant; // Early has the first day, and Late alone overloads the second.
        tenant.add(
            "a", scenarioOn("F2", "3d",
                            "'paidOverage': {'limitCuHours': 99}, 'jobs': [{'workspace': 'Early', 'cuSeconds': 86400},"
                            "{'workspace': 'Late', 'cuSeconds': 259200, 'at': '26h'}]"));
        const Chargeback chargeback = split(tenant, {.unused = Unused::Spread}, {}, {hour(0), hour(50)});
        const BillAmounts amounts = chargeback.bill.capacities.at(0).amounts();
        QVERIFY(amounts.overage > 12);
        VERIFY_NEAR(costsOf(chargeback)["Early"], amounts.capacity / 4, 0.01);
        VERIFY_NEAR(costsOf(chargeback)["Late"], amounts.capacity * 3 / 4 + amounts.overage, 0.01);
    }

    void worksFromDailyTotalsOnceTheSkuIsGiven() {
        TenantCase tenant;
        tenant.import(
            "Date,Workspace name,Item name,CU (s)\n2026-03-02,Sales,Model,172800\n2026-03-02,Ops,Load,86400\n",
            {.capacity = "a", .utcOffset = 0min});
        const Chargeback unpriced = split(tenant, {}, {}, days(0, 1));
        QCOMPARE(unpriced.rows.at(0).share.cuMs, 172800e3);
        QVERIFY(!isKnown(unpriced.rows.at(0).share.cost));

        tenant.setTerms("a", {.sku = "F8"});
        QCOMPARE(costsOf(split(tenant, {}, {}, days(0, 1))), Costs({{"Sales", 8.64}, {"Ops", 4.32}, {"Unused", 21.6}}));
        QVERIFY(!isKnown(tenant.bill(days(0, 1)).capacities.at(0).amounts().overage));

        const Chargeback byDepartment =
            split(tenant, {.level = ChargeLevel::Department}, {{"an-id", "Commerce", "Sales"}}, days(0, 1));
        QCOMPARE(costsOf(byDepartment)["Commerce"], 8.64);
        QVERIFY(byDepartment.unmatchedRules.isEmpty());
    }

    void aFortnightIsChargedOnlyForWhatItTells() {
        TenantCase tenant;
        tenant.import("Workspace,Item kind,Item name,CU (s),Duration (s)\nSales,Dataset,Model,2419200,5\n",
                      {.capacity = "a", .utcOffset = 0min, .exportDate = dayOf(hour(24 * 13))});
        tenant.setTerms("a", {.sku = "F8"});
        QCOMPARE(costsOf(split(tenant, {}, {}, days(0, 1))), Costs({{"Sales", 8.64}, {"Unused", 25.92}}));
        QCOMPARE(costsOf(split(tenant, {.level = ChargeLevel::User}, {}, days(0, 1))), Costs({{"Unexplained", 34.56}}));
    }

    void rowsAddUpToTheCentInEachCurrency() {
        std::mt19937 random(17); // NOLINT(bugprone-random-generator-seed)
        TenantCase tenant;
        for (int place = 0; place < 4; ++place) {
            QByteArrayList jobs;
            for (int job = 0; job < 25; ++job)
                jobs << QString("{'item': 'i%1', 'workspace': 'w%2', 'user': 'u%3', 'cuSeconds': %4, 'at': '%5m', "
                                "'every': '9h', 'spread': 0.9}")
                            .arg(job)
                            .arg(random() % 9)
                            .arg(random() % 13)
                            .arg(1 + random() % 6000)
                            .arg(random() % 500)
                            .toUtf8();
            CapturedRun run = TenantCase::capture(scenarioOn("F2", "3d",
                                                             "'paidOverage': {}, 'actions': [{'at': '50h', 'do': "
                                                             "'pause'}, {'at': '55h', 'do': 'resume'}], 'jobs': [" +
                                                                 jobs.join(',') + ']'),
                                                  QString::number(place));
            run.loseAll({hour(10 + place), hour(13 + 2 * place)});
            tenant.add(run);
        }
        tenant.setTerms("3", {.prices = Prices{.currency = "EUR", .perCuHour = 0.1973}});
        tenant.reserve(5);

        for (const ChargeLevel level : kChargeLevels) {
            for (const Unused unused : {Unused::Separate, Unused::Spread}) {
                const Chargeback chargeback =
                    split(tenant, {level, unused}, {{"w1", "A"}, {"w*", "B"}}, {hour(1), hour(71)});
                QMap<QString, qint64> cents;
                for (const ChargeRow& row : chargeback.rows)
                    cents[row.currency.value()] += std::llround(100 * row.share.cost);
                const CurrencyTotals totals = chargeback.bill.totals();
                QCOMPARE(cents.size(), 2);
                for (const CurrencyTotal& total : totals.all())
                    QCOMPARE(cents[total.currency], std::llround(100 * total.amount));
            }
        }
    }

    void theMostParticularRuleDecides() {
        const DepartmentMap map(std::vector<DepartmentRule>{{"*", "Rest"},
                                                            {"Sales*", "Commerce"},
                                                            {"sales * dev", "IT"},
                                                            {"Sales  EMEA", "commerce "},
                                                            {"AB-1", "Board"},
                                                            {"a*a", "Twice"}});
        QCOMPARE(map.ruleFor("x", "Sales US")->department, "Commerce");
        QCOMPARE(map.ruleFor("x", "SALES US Dev")->department, "IT");
        QCOMPARE(map.ruleFor("x", "sales emea")->department, "Commerce");
        QCOMPARE(map.ruleFor("ab-1", "Sales EMEA")->department, "Board");
        QCOMPARE(map.ruleFor("x", "a")->department, "Rest");
    }

    void readsATableAsPeopleSaveIt_data() {
        QTest::addColumn<QByteArray>("table");
        QTest::newRow("plain") << QByteArray("workspace,department\n\"Sales, US\",Vertrieb Süd\n");
        QTest::newRow("German Excel") << QByteArray(
            "\xEF\xBB\xBF"
            "Kostenstellen;;\r\n;;\r\nOwner;Department ;Workspace Name\r\nx;Vertrieb Süd;Sales, US\r\n;;\r\n");
        QTest::newRow("twice, and a total")
            << QByteArray("workspace\tdepartment\nSales, US\tVertrieb Süd\nsales, us\tVERTRIEB Süd\nTotal\t\n");
        QTest::newRow("UTF-16") << QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
            QString("workspace\tdepartment\nSales, US\tVertrieb Süd")));
    }

    void readsATableAsPeopleSaveIt() {
        QFETCH(const QByteArray, table);
        const Scratch scratch;
        const DepartmentMap map = readDepartments(scratch.write("map.txt", table));
        QCOMPARE(map.rules().size(), 1);
        QCOMPARE(map.ruleFor({}, "Sales, US")->department, "Vertrieb Süd");
    }

    void namesWhatIsWrongWithATable() {
        VERIFY_HAS(problemWith("name,team\na,b\n"), "columns workspace and department");
        VERIFY_HAS(problemWith("workspace,department\na,X\nA,Y\n"), "X (map.csv, line 2) and Y (map.csv, line 3)");
        VERIFY_HAS(problemWith("workspace,department\nSales, US,X\n"), "line 2: the row has more cells");
        VERIFY_HAS(problemWith("workspace,department\na,S\xFC"
                               "d\n"),
                   "not UTF-8");
        VERIFY_HAS(problemWith("workspace,department\n,X\n"), "has no workspace");
    }

    void theWorkbookHasEveryLevelAndReadsBack() {
        TenantCase tenant;
        tenant.add("a", twoTeams());
        Accounts accounts = tenant.accounts();
        accounts.departments = DepartmentMap(std::vector<DepartmentRule>{{"Sales", "007"}});
        const QString path = tenant.write(
            "c.xlsx", chargebackWorkbookOf(accounts, tenant.bill(days(0, 2)), {.level = ChargeLevel::Item}, false));

        QMap<QString, QString> sheets;
        ReadMeter meter(1, {});
        forEachDocument(
            "c", [&] { return openFile(path, meter); }, meter,
            [&](const Document& sheet) { sheets[sheet.name] = qstr(sheet.open()->peek(10'000)).remove('"'); }, path);
        QCOMPARE(sheets.keys(), QStringList({"c [Bill]", "c [Department]", "c [Domain]", "c [Item]", "c [Notes]",
                                             "c [User]", "c [Workspace]"}));
        VERIFY_HAS(sheets["c [Department]"], "007,345600,17.28");
        VERIFY_HAS(sheets["c [Department]"], "Period: 2026-03-02 00:00 to 2026-03-04 00:00 (UTC)");
        VERIFY_HAS(sheets["c [Item]"], "=Load,Ops,,172800,8.64");
        VERIFY_HAS(sheets["c [User]"], "User 1,345600,17.28");
        QVERIFY(!sheets["c [User]"].contains("ann"));
    }
};

QTEST_GUILESS_MAIN(ChargebackTest)
#include "chargeback_test.moc"
