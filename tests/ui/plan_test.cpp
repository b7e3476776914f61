#include "tests/ui/window_case.h"
#include "ui/editor/scenario_editor.h"

#include <QComboBox>
#include <QMessageBox>

using namespace headroom;
using namespace headroom::test;

/// The Plan page and the simulation editor.
class PlanTest : public QObject, WindowCase {
    Q_OBJECT

    /// 5 CU around the clock, and on the second day a backfill of one more day of the F8.
    void simulateBackfill() {
        program->run(
            {"simulate",
             program->write("s.json",
                            R"({"name": "t", "sku": "F8", "start": "2026-03-02T00:00:00Z", "duration": "8d", "jobs": [
            {"item": "Nightly", "cuSeconds": 432000, "every": "1d"}, {"item": "Backfill", "cuSeconds": 691200, "at": "25h"}]})")});
        reopen();
        ui->press(Qt::Key_5, Qt::AltModifier);
    }
    ScenarioEditor& openEditor() {
        ui->press(Qt::Key_M, Qt::ControlModifier);
        return *ui->window.findChild<ScenarioEditor*>();
    }

private slots:
    void initTestCase() { prepare(); }
    void init() { begin(); }
    void cleanup() { ui.reset(); }

    void recommendsASizeAtTheAdminsPrices() {
        constexpr int kMonthlyCost = 6;
        simulateBackfill();
        ui->clickTab("Right-size");
        VERIFY_HAS(ui->label("advice"), "F16");
        QCOMPARE(ui->cell(2, 0), "F16");              // With two SKUs on either side.
        QCOMPARE(ui->cell(2, kMonthlyCost), "2,102"); // 16 CU for 730 hours at 0.18
        ui->type("Report viewers", "1,000");
        VERIFY_HAS(ui->label("advice"), "F64");

        ui->inNextDialog<QDialog>([this](QDialog& dialog) {
            WindowDriver::retype(ui->named<QLineEdit>("Pay-as-you-go, for a CU-hour"), "0.5");
            dialog.accept();
        });
        ui->press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_COMPARE(settings::prices().perCuHour, 0.5);
        reopen();
        ui->clickTab("Right-size");
        ui->named<QAbstractButton>("Show all SKUs").click();
        ui->settle();
        QCOMPARE(ui->cell(12, 0), "F8192");
        QCOMPARE(ui->cell(3, kMonthlyCost), "5,840");

        ui->clickRow(4);
        ui->press(Qt::Key_Return);
        VERIFY_HAS(ui->label("advice"), "On F32: Nobody was throttled");
        QCOMPARE(ui->named<ChartView>("Replay").figure().ribbonNames, QStringList({"F32", "Recorded"}));
    }

    void showsRoomWhenHealthyAndWaysOutInAnIncident() {
        simulateBackfill();
        ui->clickTab("Recover, or fit a job");
        ui->type("Cost of a job", "259,000"); // 3 CU are free, which is 259,200 CU-s a day.
        VERIFY_HAS(ui->label("advice"), "259,000 CU-seconds fits");
        ui->type("Cost of a job", "260000");
        VERIFY_HAS(ui->label("advice"), "does not fit");
        ui->press(Qt::Key_F8);
        QCOMPARE(ui->cell(1, 0), "Scale to F16");
        QCOMPARE(ui->cell(1, 3), "At once");
        QCOMPARE(ui->cell(3, 4), "55.26"); // 23 hours of the nightly job and all of the backfill are 307 CU-hours.
    }

    void theKeyboardLeadsFromTheVerdictToTheCause() {
        simulateBackfill();
        ui->press(Qt::Key_1, Qt::AltModifier);
        ui->press(Qt::Key_Tab, Qt::ShiftModifier);
        ui->press(Qt::Key_Return);
        VERIFY_HAS(ui->label("explanation"), "Tue 3 Mar 01:00");
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "Incidents");
    }

    void removesAnItemFromThePast() {
        simulateBackfill();
        ui->clickTab("Change the past");
        auto& target = ui->named<QComboBox>("Item or workspace");
        while (target.currentText() != "Backfill" && target.currentIndex() < 3)
            QTest::keyClick(&target, Qt::Key_Down);
        ui->settle();
        VERIFY_HAS(ui->label("advice"), "Backfill is removed.");
        QCOMPARE(ui->cell(0, 2), "0 min");
        QCOMPARE(ui->cell(1, 1), "1");
    }

    void editsComparesSavesAndKeepsAScenario() {
        ScenarioEditor& editor = openEditor();
        VERIFY_HAS(ui->label("advice"), "Throttled for");
        QTest::keyClick(&ui->named<QComboBox>("Compare with"), Qt::Key_Down);
        QTest::keyClick(editor.findChild<QListWidget*>(), Qt::Key_Down);
        auto& count = *editor.findChild<QLineEdit*>("count");
        WindowDriver::retype(count, "ten");
        ui->settle();
        VERIFY_HAS(ui->label("fieldProblem"), "must be a number");
        WindowDriver::retype(count, "10"); // Ten runs come to just 100%.
        ui->settle();
        VERIFY_HAS(ui->label("advice"), "to 0 min");

        ui->chooseFileNext(program->path("saved.json"));
        WindowDriver::clickButton(editor, "Save");
        QCOMPARE(loadScenario(program->path("saved.json")).jobs.at(0).count, 10);
        WindowDriver::clickButton(editor, "Keep");
        ui->settle();
        VERIFY_HAS(ui->label("verdict"), "Nobody was throttled");
    }

    void asksBeforeLosingEdits() {
        ScenarioEditor& editor = openEditor();
        WindowDriver::retype(*editor.findChild<QLineEdit*>("name"), "Mine");
        editor.reject();
        ui->inNextDialog<QMessageBox>([](QMessageBox& box) { box.reject(); });
        QVERIFY(!ui->window.close());
    }

    void theGalleryShowsWhatItsNotesSay() {
        const auto play = [](const QJsonObject& json) {
            const Scenario scenario = scenarioOf(json);
            return playedRangeOf(scenario, scenario.period(), 100);
        };
        std::vector<QJsonObject> gallery = scenarioGallery();
        QCOMPARE(gallery.size(), 5);
        VERIFY_NEAR(play(gallery[0]).summary.values.peakPct, 110, 1e-6);
        QCOMPARE(play(gallery[1]).summary.values.worstStage(), Stage::BackgroundRejection);
        QVERIFY(play(gallery[2]).delayed > 0);
        QCOMPARE(play(gallery[3]).summary.incidents.at(0).range.end, nth(13 * 120));
        QCOMPARE(play(gallery[4]).summary.values.worstStage(), Stage::SurgeProtection);
        gallery[4].remove("surgeProtection");
        QVERIFY(play(gallery[4]).summary.values.timeIn(Stage::InteractiveRejection) > 0s);
    }
};

QTEST_MAIN(PlanTest)
#include "plan_test.moc"
