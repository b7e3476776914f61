#include "tests/support/mock_eventhouse.h"
#include "tests/ui/window_case.h"

using namespace headroom;
using namespace headroom::test;

class LiveTest : public QObject, WindowCase {
    Q_OBJECT

private slots:
    void initTestCase() { prepare(); }
    void init() { begin(); }
    void cleanup() { ui.reset(); }

    void testsRemembersAndSyncsAConnection() {
        qputenv("HEADROOM_TOKEN", "secret-token");
        MockEventhouse house;
        house.add(nth(0), summaryLine(0, 10));
        ui->press(Qt::Key_K, Qt::ControlModifier);
        ui->type("Query URI", house.connection().cluster);
        ui->type("Database", "Fabric");
        QVERIFY(house.state.requests.empty());
        WindowDriver::clickButton(*QApplication::activeModalWidget(), "Test");
        QTRY_VERIFY(ui->label("connectionResult").contains("no table"));
        ui->type("Tables", "Events");
        WindowDriver::clickButton(*QApplication::activeModalWidget(), "Save and sync");
        ui->settle();
        VERIFY_HAS(ui->label("notice"), "Added 1 timepoint");

        house.add(nth(1), summaryLine(1, 10), currentInstant());
        const std::size_t requests = house.state.requests.size();
        reopen();
        QCOMPARE(house.state.requests.size(), requests); // There is no timer.
        ui->press(Qt::Key_F5);
        QCOMPARE(ui->label("counts"), "2 timepoints");
        const QByteArray saved = contentsOf(settings::location());
        QVERIFY(saved.contains("Fabric"));
        QVERIFY(!saved.contains("secret-token"));

        // With a timer, it syncs on opening.
        settings::saveLiveSources(program->storePath(), {.connection = house.connection(), .syncEvery = 5min});
        house.add(nth(2), summaryLine(2, 10), currentInstant());
        reopen();
        QCOMPARE(ui->label("counts"), "3 timepoints");
    }

    void followsAWatchedFolderAndAlerts() {
        const int now = (timepointOf(currentInstant()) - nth(0)).count();
        const QByteArray calm = steadyLines(now - 400, now - 10, 40);
        program->write("in/events.jsonl", calm);
        ui->chooseFileNext(program->path("in"));
        ui->press(Qt::Key_W, Qt::ControlModifier | Qt::ShiftModifier);
        ui->press(Qt::Key_1, Qt::ControlModifier);
        ui->click(ui->pointOf(380));
        const TimeRange selection = ui->view().selection();

        program->write("in/events.jsonl", calm + steadyLines(now - 10, now - 2, 140, 140));
        QTRY_VERIFY_WITH_TIMEOUT(ui->label("notice").contains("Background rejection"), 20'000);
        QCOMPARE(ui->view().range(), TimeRange(nth(now - 122), nth(now - 2)));
        QCOMPARE(ui->view().selection(), selection);

        ui->press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        auto& list = ui->named<TableView>("Alerts");
        QCOMPARE(list.rows().rowCount(), 1);
        list.showRow(0);
        QTest::keyClick(&list, Qt::Key_Return);
        ui->settle();
        QCOMPARE(ui->view().selection(), TimeRange::of(nth(now - 10)));
    }

    void aZoomIntoThePastStaysPut() {
        ui->drop(program->write("a", steadyLines(0, 400, 40)));
        ui->view().setRange({nth(100), nth(200)});
        program->run({"import", program->write("b", steadyLines(400, 450, 40))});
        QTRY_COMPARE(ui->view().span().end, nth(450));
        QCOMPARE(ui->view().range(), TimeRange(nth(100), nth(200)));
    }
};

QTEST_MAIN(LiveTest)
#include "live_test.moc"
