#include "tests/ui/window_case.h"
#include "ui/dialogs/departments_dialog.h"
#include "ui/dialogs/reservation_dialogs.h"
#include "ui/pages/plan/joint_page.h"

#include <QCheckBox>
#include <QComboBox>
#include <future>

using namespace headroom;
using namespace headroom::test;

/// The Bill page, and the parts of Plan that are about money.
class MoneyWindowTest : public QObject, WindowCase {
    Q_OBJECT

    /// A has 3 CU on an F8, and a backfill on its third day. B has 1 CU on an F4.
    void simulateTwo() {
        for (QByteArray rest :
             {"'name': 'A', 'sku': 'F8', 'jobs': [{'workspace': 'Sales', 'workload': 'AS', 'cuSeconds': 259200, "
              "'every': '1d'},"
              "{'item': 'Backfill', 'workspace': 'Ops', 'workload': 'AS', 'cuSeconds': 518400, 'at': '50h'}]",
              "'name': 'B', 'sku': 'F4', 'jobs': [{'workspace': 'Lab', 'workload': 'AS', 'cuSeconds': 86400, 'every': "
              "'1d'}]"})
            program->run(
                {"simulate", program->write("s.json", R"({"start": "2026-03-02T00:00:00Z", "duration": "14d", )" +
                                                          rest.replace('\'', '"') + '}')});
        reopen();
    }

    void showA() {
        ui->window.session().showCapacity(ui->window.session().capacities().front().id);
        ui->settle();
    }

    void chooseNext(const QString& list) {
        QTest::keyClick(&ui->named<QComboBox>(list), Qt::Key_Down);
        ui->settle();
    }

    void click(const QString& button) {
        const QWidget* const dialog = QApplication::activeModalWidget();
        WindowDriver::clickButton(dialog != nullptr ? *dialog : ui->window, button);
        ui->settle();
    }

private slots:
    void initTestCase() { prepare(); }
    void init() {
        begin();
        simulateTwo();
    }
    void cleanup() { ui.reset(); }

    void billsAllCapacitiesAndThenOneForAMonth() {
        ui->press(Qt::Key_8, Qt::AltModifier);
        VERIFY_HAS(ui->label("advice"), "$725.76"); // 12 CU for 336 hours
        chooseNext("Period");
        VERIFY_HAS(ui->label("advice"), "March 2026 comes to $1,607");
        showA();
        VERIFY_HAS(ui->label("advice"), "March 2026 comes to $1,071");
        QCOMPARE(ui->named<ChartView>("The bill by month").figure().panes.at(0).labels.at(0).text, "$1,071");
    }

    void ownPricesAndAReservationChangeTheBill() {
        showA();
        ui->press(Qt::Key_8, Qt::AltModifier);
        ui->press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        ui->named<QCheckBox>("Own prices").click();
        ui->type("Pay-as-you-go, for a CU-hour", "0.25");
        click("OK");
        VERIFY_HAS(ui->label("advice"), "$672.00");
        QCOMPARE(settings::prices().perCuHour, 0.18);

        click("Reservations");
        click("Add");
        ui->type("Size in CU", "12");
        ui->type("Price for a CU-hour", "0.1");
        click("Save");
        click("Close");
        VERIFY_HAS(ui->label("advice"), "$268.80");
    }

    void assignsDepartmentsAndExportsTheWorkbook() {
        ui->press(Qt::Key_8, Qt::AltModifier);
        ui->clickTab("Chargeback");
        QCOMPARE(ui->cell(0, 0), "Sales");
        click("Departments");
        ui->named<TableView>("Workspaces").selectAll();
        WindowDriver::retype(*ui->named<QComboBox>("Department").lineEdit(), "Everyone");
        click("Assign");
        click("Close");
        QCOMPARE(ui->cell(0, 0), "Everyone");
        QCOMPARE(ui->cell(0, 2), "267.84"); // 4 CU for 336 hours, and the backfill's 144 CU-hours

        ui->chooseFileNext(program->path("c.xlsx"));
        click("Export to Excel");
        QVERIFY(contentsOf(program->path("c.xlsx")).startsWith("PK"));

        reopen();
        ui->press(Qt::Key_8, Qt::AltModifier);
        ui->clickTab("Chargeback");
        QCOMPARE(ui->cell(0, 0), "Everyone");
        ui->clickTab("Workspace");
        QCOMPARE(ui->cell(0, 0), "Sales");
    }

    void plansOnWeeksEvenFromAnIncident() {
        showA();
        ui->view().setRange({ui->at(60 * 120), ui->at(62 * 120)});
        ui->press(Qt::Key_5, Qt::AltModifier);
        VERIFY_HAS(ui->label("advice"), "F4 reserved, with capacity overage");
        VERIFY_HAS(ui->label("advicePoint"), "Backfill on Wed 4 Mar 2026");
        VERIFY_HAS(ui->label("planStep"), "Switch on capacity overage");
        QCOMPARE(ui->named<ChartView>("Replay of the plan").figure().range.length(), 14 * kTimepointsPerDay);
        ui->clickRow(ui->table().rows().rowCount() - 1);
        VERIFY_HAS(ui->label("planStep"), "Choose a plan");
    }

    void showsBothSidesOfAMove() {
        showA();
        ui->press(Qt::Key_5, Qt::AltModifier);
        ui->clickTab("Merge or move");
        chooseNext("to");
        VERIFY_HAS(ui->label("advice"), "A is merged into B");
        chooseNext("Move");
        VERIFY_HAS(ui->label("advice"), "Sales moves from A to B");
        QCOMPARE(ui->table().rows().rowCount(), 4);
        QCOMPARE(ui->named<ChartView>("After the move").figure().panes.size(), 2);
    }

    void plansAllCapacitiesAndLeadsToEach() {
        ui->press(Qt::Key_5, Qt::AltModifier);
        VERIFY_HAS(ui->label("advicePoint"), "Reserve 6 CU");
        ui->table().openFirstLink(0);
        ui->settle();
        QCOMPARE(ui->view().capacity().value().name, "A");
        VERIFY_HAS(ui->label("advice"), "cheapest plan");
    }

    void longWorkShowsProgressAndCanBeCancelled() {
        std::promise<void> release;
        LatestRead blocker(ui->window.session().slowReader());
        blocker.request([held = release.get_future().share()](Reading&, const auto&) { return held.wait_for(20s); },
                        [](auto) {});
        QTest::keyClick(ui->window.windowHandle(), Qt::Key_5, Qt::AltModifier);
        const auto* const reader = ui->window.findChild<JointPage*>()->findChild<AccountsRead*>();
        QTRY_VERIFY(reader->isVisible());
        WindowDriver::clickButton(*reader, "Cancel");
        release.set_value();
        ui->settle();
        QCOMPARE(ui->label("advice"), "Cancelled.");
        click("Work it out again");
        VERIFY_HAS(ui->label("advice"), "Planned together");
    }
};

QTEST_MAIN(MoneyWindowTest)
#include "money_window_test.moc"
